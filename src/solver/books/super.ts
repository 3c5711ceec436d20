import type { Book } from '../book.ts';

export const SUPER_BOOK: Book = { board: '', longestGame: 0, outline: '' };
