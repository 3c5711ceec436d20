import { inLanguage, LANGUAGE } from '../language.ts';

const either = (rows: readonly number[]): string =>
  new Intl.ListFormat(LANGUAGE, { type: 'disjunction' }).format(rows.map(String));

export const words = inLanguage(
  {
    title: 'Helper for a real board',
    pitch: 'Enter each row and its marks. Get the next guess, or the row that was mis-scored.',
    rules: 'Your board',
    rulesWarning: 'Other pegs, colours or letters clear the rows.',
    enterMarks: 'Enter marks',
    marksFor: (row: number): string => `Marks for row ${row}`,
    save: 'Save',
    removeRow: 'Remove this row',
    startOver: 'Start over',
    startOverWarning: 'All rows are removed.',
    solved: 'Cracked!',
    full: 'The board is full.',
    misScored: (rows: readonly number[]): string =>
      rows.length > 0
        ? `No code fits these marks. Check row ${either(rows)}: press its marks to change them.`
        : 'No code fits these marks, and no single row explains it. Check them all.',
  },
  {
    title: 'Helfer fürs echte Brett',
    pitch:
      'Gib jede Reihe mit ihren Stiften ein. Du erfährst den nächsten Versuch oder die falsch bewertete Reihe.',
    rules: 'Dein Brett',
    rulesWarning: 'Andere Stecker, Farben oder Buchstaben leeren die Reihen.',
    enterMarks: 'Stifte eingeben',
    marksFor: (row) => `Stifte für Reihe ${row}`,
    save: 'Speichern',
    removeRow: 'Diese Reihe entfernen',
    startOver: 'Neu beginnen',
    startOverWarning: 'Alle Reihen werden entfernt.',
    solved: 'Geknackt!',
    full: 'Das Brett ist voll.',
    misScored: (rows) =>
      rows.length > 0
        ? `Kein Code passt dazu. Prüfe Reihe ${either(rows)}: Tippe auf ihre Stifte, um sie zu ändern.`
        : 'Kein Code passt dazu, und keine einzelne Reihe erklärt es. Prüfe alle.',
  },
);
