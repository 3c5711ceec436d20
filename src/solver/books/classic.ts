import type { Book } from '../book.ts';

export const CLASSIC_BOOK: Book = { board: '', longestGame: 0, outline: '' };
