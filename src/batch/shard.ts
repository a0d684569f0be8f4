/** One of `count` parts. `index` counts from 0, like the pods of an Indexed Job. */
export interface Shard {
  index: number;
  count: number;
}

/** Deals the bundles out in the order of their paths, so the order of arguments changes nothing. */
export function inShard<T>(sorted: readonly T[], shard: Shard | undefined): T[] {
  return sorted.filter((_, position) => !shard || position % shard.count === shard.index);
}
