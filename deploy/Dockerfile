# The image is Node and the single file. From the package's root, once dist/ is built:
#   docker build -f deploy/Dockerfile -t "$IMAGE" dist
FROM node:22-slim
COPY inquest.mjs THIRD-PARTY-LICENSES.txt /opt/inquest/
USER 1000:1000
ENTRYPOINT ["node", "/opt/inquest/inquest.mjs"]
