import { z } from 'zod';

type Schema = z.core.$ZodType;

function storedObject({ shape, catchall }: z.core.$ZodObjectDef): z.ZodObject {
  const object = z.object(
    Object.fromEntries(Object.entries(shape).map(([name, field]) => [name, storedShape(field)])),
  );
  return !catchall || catchall instanceof z.ZodNever ? object : object.catchall(storedShape(catchall));
}

/**
 * The schema that reads what another schema once let in. It has the same fields and types, and none of
 * the limits, formats, refinements, transforms or defaults, which may all have changed since.
 * It drops a field that it does not know.
 */
export function storedShape<Declared extends Schema>(declared: Declared): z.ZodType<z.output<Declared>>;
export function storedShape(declared: Schema): z.ZodType {
  if (declared instanceof z.core.$ZodString) return z.string();
  if (declared instanceof z.ZodNumber) return z.number();
  if (declared instanceof z.ZodBoolean) return z.boolean();
  if (declared instanceof z.ZodNull) return z.null();
  if (declared instanceof z.ZodUnknown || declared instanceof z.ZodTransform) return z.unknown();
  if (declared instanceof z.ZodLiteral) return z.literal([...declared.values]);
  if (declared instanceof z.ZodEnum) return z.enum(declared.enum);
  if (declared instanceof z.ZodObject) return storedObject(declared.def);
  if (declared instanceof z.ZodArray) return z.array(storedShape(declared.element));
  if (declared instanceof z.ZodRecord) return z.record(z.string(), storedShape(declared.valueType));
  if (declared instanceof z.ZodUnion) return z.union(declared.options.map((option) => storedShape(option)));
  if (declared instanceof z.ZodIntersection)
    return z.intersection(storedShape(declared.def.left), storedShape(declared.def.right));
  if (declared instanceof z.ZodNullable) return storedShape(declared.unwrap()).nullable();
  if (declared instanceof z.ZodNonOptional) return storedShape(declared.unwrap()).nonoptional();
  if (declared instanceof z.ZodOptional || declared instanceof z.ZodDefault)
    return storedShape(declared.unwrap()).optional();
  if (declared instanceof z.ZodPipe) return storedShape(declared.out);
  throw new Error(`A zod ${declared._zod.def.type} has no stored shape yet.`);
}
