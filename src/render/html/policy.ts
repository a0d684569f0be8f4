// The content security policy is worked out from the finished page, so that it also fits a team's templates.
import { createHash } from 'node:crypto';
import { present, unique } from '../../support/collections.js';

const ELEMENT = /<(script|style)(?:\s[^>]*)?>(.*?)<\/\1\s*>/gis;
const STYLE_ATTRIBUTE = /<[a-z][^<>]*?\sstyle=(?:"([^"]*)"|'([^']*)')/gi;
/** The policy binds only what follows it, while the character set has to come within the first kilobyte. */
const OPENING = /^(?:\s*(?:<!--.*?-->|<!doctype[^>]*>|<html(?:\s[^>]*)?>|<head(?:\s[^>]*)?>|<meta charset[^>]*>))*/is;
const NAMED_ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

function decoded(attribute: string): string {
  return attribute.replace(/&(?:#(x[\da-f]{1,4}|\d{1,4})|(\w+));/gi, (entity, code, name) =>
    code ? String.fromCharCode(Number(`0${code}`)) : (NAMED_ENTITIES[name] ?? entity),
  );
}

function hashesOf(texts: string[]): string[] {
  return unique(texts).map((text) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`);
}

export function withPolicy(html: string): string {
  const elements = [...html.matchAll(ELEMENT)];
  const contentsOf = (tag: string): string[] =>
    elements.filter(([, name]) => name?.toLowerCase() === tag).map(([, , text = '']) => text);
  const attributes = [...html.matchAll(STYLE_ATTRIBUTE)].map(([, double, single]) => decoded(double ?? single ?? ''));
  const scripts = hashesOf(contentsOf('script'));
  const styles = hashesOf([...contentsOf('style'), ...attributes]);
  const policy = present([
    "default-src 'none'",
    scripts.length > 0 && `script-src ${scripts.join(' ')}`,
    styles.length > 0 && `style-src ${attributes.length > 0 ? "'unsafe-hashes' " : ''}${styles.join(' ')}`,
    'img-src data:',
    'font-src data:',
    "base-uri 'none'",
    "form-action 'none'",
  ]).join('; ');
  return html.replace(
    OPENING,
    (opening) => `${opening}\n<meta http-equiv="Content-Security-Policy" content="${policy}">`,
  );
}
