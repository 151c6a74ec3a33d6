/** False in the standalone runtime. Its build leaves out what stands behind this, to stay small. */
export const IN_EXTENSION = import.meta.env.MODE !== 'runtime';
