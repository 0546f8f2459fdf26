// How a field of the design file is declared, and how other code asks what has been declared.
import { mapValues, pickBy } from 'es-toolkit';
import * as z from 'zod/mini';
import { having, isExtension, isRecord, lenient, traits, type Traits } from './fields';
import { didYouMean, listOf } from './words';

/** The user's own `x-…` fields, which are carried along untouched. */
export interface Extensible {
  [extension: `x-${string}`]: unknown;
}

interface Notes<Value = unknown> {
  /** What leaving it out means. It is part of the format's version: another would change what stored designs mean. */
  default?: Value;
  /** The same in words, where that depends on the rest of the design. */
  otherwise?: string;
  /** The version of the format that brought it, if that is not the first. */
  since?: number;
  /** False where it gets no line of its own in a difference: it is no part of the cluster, or is told in other words. */
  compared?: false;
}

export interface Field extends Notes, Traits {
  /** What the manual, completions and hovers say of it. In the page it is empty: ask `FIELD_NOTES` there. */
  about: string;
  type: z.ZodMiniType;
  /** Its type, with what becomes of a missing value. */
  schema: z.ZodMiniType;
  presence: 'required' | 'optional' | 'filled';
}

/** In the order in which they are written. */
export type Fields = Record<string, Field>;

const described = <Type extends z.ZodMiniType>(type: Type, about: string) => ({ ...traits.get(type), type, about });

export const required = <Type extends z.ZodMiniType>(type: Type, about: string, notes?: Notes<never>) =>
  ({ ...described(type, about), ...notes, schema: type, presence: 'required' }) as const;

export const optional = <Type extends z.ZodMiniType, const Given extends Notes<z.output<Type>> = object>(
  type: Type,
  about: string,
  notes = {} as Given,
) => ({ ...described(type, about), ...notes, schema: z.optional(type), presence: 'optional' as const });

/** A file may leave it out, but a loaded design always holds it. */
export const filled = <Type extends z.ZodMiniType>(
  type: Type,
  about: string,
  notes: Notes & { default: z.core.util.NoUndefined<z.output<Type>> },
) => ({ ...described(type, about), ...notes, schema: z._default(type, notes.default), presence: 'filled' as const });

/** The type of the data that these fields hold. */
export type Holding<Declared extends Fields> = Extensible &
  z.output<z.ZodMiniObject<{ [Name in keyof Declared]: Declared[Name]['schema'] }>>;

/** A key with nothing after it reads as null in YAML, and means the same as leaving it out. */
const withoutBlanks = (value: Record<string, unknown>) =>
  Object.fromEntries(Object.entries(value).filter(([name, held]) => (held ?? null) !== null || isExtension(name)));

/** Takes `x-…` fields as they are, and refuses any other that is unknown. The value of `short` may stand for the set. */
export function setOf<Declared extends Fields>(fields: Declared, short?: keyof Declared & string) {
  const known = Object.keys(fields);
  const noUnknownFields = z.superRefine(
    (value: object, context) => {
      const unknown = Object.keys(value).filter((name) => !known.includes(name) && !isExtension(name));
      for (const name of unknown.slice(0, 20)) {
        const hint = didYouMean(name, known) || ` The fields here are ${listOf(known)}; your own start with "x-".`;
        const message = `is an unknown field.${hint}`;
        context.addIssue({ code: 'custom', path: [name], message, params: { code: 'unknown-field' } });
      }
    },
    // Also when a required field is missing, since a misspelling is then the cause.
    { when: ({ value }) => isRecord(value) },
  );
  const shape = mapValues<Fields, string, z.ZodMiniType>(fields, ({ schema }) => schema);
  const object = z.looseObject(shape, 'must be a set of fields').check(noUnknownFields);
  function read(value: unknown) {
    if (short && typeof value !== 'object') return { [short]: value };
    return isRecord(value) ? withoutBlanks(value) : value;
  }
  const set: z.ZodMiniType = lenient(read, object);
  return having({ fields, short }, set) as z.ZodMiniType<Holding<Declared>>;
}

type Defaults<Declared extends Fields> = {
  [Name in keyof Declared as Declared[Name] extends { default: unknown } ? Name : never]: z.output<
    Declared[Name]['type']
  >;
};

export const defaultsOf = <Declared extends Fields>(fields: Declared) =>
  pickBy(
    mapValues<Fields, string, unknown>(fields, (field) => structuredClone(field.default)),
    (value) => value !== undefined,
  ) as Defaults<Declared>;

/** Every field at any depth, by its path without list positions. */
export const allFields = (fields: Fields, above: string[] = []): [path: string[], field: Field][] =>
  Object.entries(fields).flatMap(([name, field]) => [
    [[...above, name], field],
    ...allFields(field.fields ?? {}, [...above, name]),
  ]);

/** What a field means, with its default. */
export function noteOn({ about, otherwise, default: value }: Field): string {
  const implied = otherwise ?? (Array.isArray(value) ? undefined : JSON.stringify(value));
  return implied ? `${about} Default: ${implied}.` : about;
}
