import { groupBy } from '../model/group-by';

/** A card has room for about this many letters. */
const LONG = 16;

/** An address has no domain to leave out. */
const withoutDomain = (name: string) => (name.length > LONG && !/^\d*\./.test(name) ? name.replace(/\..*/, '') : name);

/** Gives a long name without its domain, unless that is all that tells it from another of `names`. */
export function shortener(names: readonly string[]): (name: string) => string {
  const alike = groupBy(names, (name) => name.replace(/\..*/, ''));
  return (name) => (alike.get(withoutDomain(name))?.length === 1 ? withoutDomain(name) : name);
}

/** Names tend to differ at their end, so a long one keeps that when it must be cut. */
export function splitName(name: string): [head: string, tail: string] {
  const tail = (name.length > 10 ? /[-._]?[a-z\d]{1,5}$/i : /(?<=.{5})[-._][a-z\d]{1,2}$/i).exec(name)?.[0];
  return tail ? [name.slice(0, -tail.length), tail] : [name, ''];
}
