import { inLanguage } from '../language.ts';

export const words = inLanguage(
  {
    headline: 'Crack the code',
    pitch: 'A row of pegs lies hidden. How few guesses do you need?',
    setSecret: 'Set a secret for a friend',
    secretAdvice:
      'Choose the code. You then get a link that lets your friend play, and you can watch.',
    hideSecret: 'Hide this code',
    changeRules: 'Change the rules',
    recent: 'Recent games',
    statistics: 'Your statistics',
    onlyHere: 'This server does not allow guests, so only this browser keeps your games.',
    roles: { player: '', maker: 'Your secret', watcher: 'Watched' },
    older: 'Show older games',
    gone: 'Deleted',
    removeFromList: 'Remove from the list',
  },
  {
    headline: 'Knack den Code',
    pitch: 'Eine Reihe Stecker liegt verdeckt. Wie wenige Versuche brauchst du?',
    setSecret: 'Code für andere stecken',
    secretAdvice:
      'Wähle den Code. Du bekommst dann einen Link zum Weitergeben und kannst zuschauen.',
    hideSecret: 'Code verdecken',
    changeRules: 'Regeln ändern',
    recent: 'Letzte Spiele',
    statistics: 'Deine Statistik',
    onlyHere: 'Dieser Server nimmt keine Gäste, darum kennt nur dieser Browser deine Spiele.',
    roles: { player: '', maker: 'Dein Code', watcher: 'Zugeschaut' },
    older: 'Ältere Spiele zeigen',
    gone: 'Gelöscht',
    removeFromList: 'Aus der Liste entfernen',
  },
);
