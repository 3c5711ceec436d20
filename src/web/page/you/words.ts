import { inLanguage } from '../language.ts';
import { addExplanations } from '../ui/explain.ts';

export const words = inLanguage(
  {
    nobody: 'No sign-up needed',
    nobodyPitch: 'Your first game makes you a guest, with a name and statistics of your own.',
    guestPitch: 'That is your name as a guest. This browser holds the key to your games.',
    signedInPitch: 'That is the name by which others see you.',
    statistics: 'Statistics',
    noStatistics: 'They begin when you end your first game.',
    allBoards: 'All',
    played: 'Played',
    won: 'Cracked',
    withoutHints: 'Without hints',
    shareWon: 'Success',
    average: 'Average rows',
    distribution: 'Games by the rows that they took',
    notWon: 'Missed',
    you: 'You',
    whatCounts: 'Ended games count, daily ones too. Matches and friends’ secrets do not.',
    otherDevice: 'Play on another device',
    keyAdvice:
      'Copy your key, and enter it there. Keep it private: whoever has it is you. If this browser forgets it, only your copy brings your games back.',
    copyKey: 'Copy your key',
    keyField: 'Key from another device',
    useKey: 'Use this key',
    nowPlaying: (alias: string): string => `You now play as ${alias}.`,
    switchTo: (alias: string): string => `Play as ${alias}?`,
    switchWarning: (alias: string): string =>
      `This browser will forget the key of ${alias}. Copy it first if you want those games again.`,
    copyPresentKey: 'Copy the present key',
    switch: 'Switch',
    yourData: 'Your data',
    eraseAdvice:
      'The server keeps your games, results, matches and tables. It has no address or password of yours.',
    eraseHereAdvice: 'This browser keeps your list of games, the helper’s boards and your rolls.',
    erase: 'Delete everything',
    eraseWarning:
      'Your games, statistics, streak and standings are deleted on every device, with all that this browser keeps. You resign your matches, and each table that you run passes to another member, or is deleted if it has none. This cannot be undone.',
    eraseHereWarning:
      'The games that were started here are deleted for everyone, with all that this browser keeps. This cannot be undone.',
  },
  {
    nobody: 'Ganz ohne Anmeldung',
    nobodyPitch: 'Mit dem ersten Spiel wirst du Gast, mit eigenem Namen und eigener Statistik.',
    guestPitch: 'So heißt du als Gast. Dieser Browser hat den Schlüssel zu deinen Spielen.',
    signedInPitch: 'Unter diesem Namen sehen dich die anderen.',
    statistics: 'Statistik',
    noStatistics: 'Sie beginnt, wenn du dein erstes Spiel beendest.',
    allBoards: 'Alle',
    played: 'Gespielt',
    won: 'Geknackt',
    withoutHints: 'Ohne Tipps',
    shareWon: 'Erfolg',
    average: 'Reihen im Schnitt',
    distribution: 'Spiele nach gebrauchten Reihen',
    notWon: 'Verfehlt',
    you: 'Du',
    whatCounts: 'Beendete Spiele zählen, auch Tagesrätsel. Duelle und Codes von anderen nicht.',
    otherDevice: 'Auf einem anderen Gerät spielen',
    keyAdvice:
      'Kopiere deinen Schlüssel und gib ihn dort ein. Halte ihn geheim: Wer ihn hat, spielt als du. Vergisst ihn dieser Browser, bringt nur deine Kopie die Spiele zurück.',
    copyKey: 'Schlüssel kopieren',
    keyField: 'Schlüssel von einem anderen Gerät',
    useKey: 'Diesen Schlüssel nehmen',
    nowPlaying: (alias) => `Du spielst jetzt als ${alias}.`,
    switchTo: (alias) => `Als ${alias} spielen?`,
    switchWarning: (alias) =>
      `Dieser Browser vergisst dann den Schlüssel von ${alias}. Kopiere ihn vorher, wenn du diese Spiele noch brauchst.`,
    copyPresentKey: 'Bisherigen Schlüssel kopieren',
    switch: 'Wechseln',
    yourData: 'Deine Daten',
    eraseAdvice:
      'Der Server speichert deine Spiele, Ergebnisse, Duelle und Tische. Eine Adresse oder ein Passwort hat er nicht von dir.',
    eraseHereAdvice:
      'Dieser Browser speichert deine Spieleliste, die Bretter des Helfers und deine Würfe.',
    erase: 'Alles löschen',
    eraseWarning:
      'Deine Spiele, Statistik, Serie und Platzierungen werden auf allen Geräten gelöscht, dazu alles, was dieser Browser speichert. Du gibst deine Duelle auf, und jeder Tisch, den du leitest, geht an ein anderes Mitglied oder wird gelöscht, wenn es keins gibt. Das lässt sich nicht rückgängig machen.',
    eraseHereWarning:
      'Die hier gestarteten Spiele werden für alle gelöscht, dazu alles, was dieser Browser speichert. Das lässt sich nicht rückgängig machen.',
  },
);

addExplanations(
  {
    NOT_A_KEY: 'That is not a key. A key begins with gm_, and is under “You” on the other device.',
    DAMAGED_KEY: 'This key is incomplete or mistyped. Copy the whole key again.',
  },
  {
    NOT_A_KEY:
      'Das ist kein Schlüssel. Er beginnt mit gm_ und steht auf dem anderen Gerät unter „Du“.',
    DAMAGED_KEY: 'Dieser Schlüssel ist abgeschnitten oder vertippt. Kopiere ihn noch einmal ganz.',
  },
);
