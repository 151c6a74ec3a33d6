import { MASK } from '../ir/secrets';

/** A copy of some JSON data in which whatever stands under a secret name, at any depth, is a mask. */
export function maskNamed<Data>(data: Data, isSecret: (name: string) => boolean): Data {
  if (typeof data !== 'object' || !data) return data;
  if (Array.isArray(data)) return data.map((item: unknown) => maskNamed(item, isSecret)) as Data;
  return Object.fromEntries(
    Object.entries(data).map(([name, value]) => [
      name,
      isSecret(name) && value != null ? MASK : maskNamed(value, isSecret),
    ]),
  ) as Data;
}
