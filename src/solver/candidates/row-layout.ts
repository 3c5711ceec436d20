// How row-bounds.ts packs its state into integers.

// What a peg would earn at a place is one integer, with these four flags for each row. The search
// can then test a peg against several rows at once. A hit is a black or a white.
export const BLACK = 0b0001;
/** The peg is half right: it matches the row's colour or its letter, but not both. */
export const HALF = 0b0010;
export const BLACK_OR_HALF = 0b0100;
export const HIT = 0b1000;
export const FLAGS_PER_ROW = 4;

/** The flags of this many rows fit into a small integer, with room for `USED_UP`. */
export const ROWS_PER_GROUP = 7;
/** The `BLACK` flag of each of those rows. */
export const EVERY_BLACK = 0x1111111;
/** The code has this peg already, and the rules forbid repeats. */
export const USED_UP = 1 << (FLAGS_PER_ROW * ROWS_PER_GROUP);

// What a partly filled code has earned from a row is a tally of four numbers, at these offsets.
/** The blacks that the open places must still earn. */
export const BLACKS_DUE = 0;
/** The hits that the open places must still earn. */
export const HITS_DUE = 1;
/** The filled places that are half right. */
export const HALF_RIGHT = 2;
/** The places at which the row has a peg that the code also contains, and which may thus be white. */
export const FOUND = 3;
export const TALLY_SIZE = 4;
