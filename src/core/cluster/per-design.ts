import type { Design } from '../model/design';

/** Works something out once for each design. That is safe because a design is never changed in place. */
export function perDesign<T>(compute: (design: Design) => T): (design: Design) => T {
  const known = new WeakMap<Design, { value: T }>();
  return (design) => {
    let entry = known.get(design);
    if (!entry) known.set(design, (entry = { value: compute(design) }));
    return entry.value;
  };
}
