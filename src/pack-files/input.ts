import { type ZodObject, type ZodType, z } from 'zod';
import type { Argument, FileAction } from './format';
import { mapValues } from './template';

const types: Record<Argument['type'], () => ZodType> = {
  string: z.string,
  number: z.number,
  integer: z.int,
  boolean: z.boolean,
  // The pattern that zod would publish for a date is 200 characters long.
  date: () =>
    z
      .string()
      .refine((text) => z.iso.date().safeParse(text).success, 'Write a date as 2027-01-31')
      .meta({ format: 'date' }),
};

export function schemaOf({ type, choices, list }: Argument): ZodType {
  const one = choices ? z.enum(choices) : types[type]();
  return list ? z.array(one) : one;
}

export function inputOf({ args }: FileAction): ZodObject {
  return z.object(
    mapValues(args, (argument) => {
      const schema = schemaOf(argument);
      const optional = argument.default === undefined ? schema : schema.default(argument.default);
      return optional.describe(argument.description);
    }),
  );
}
