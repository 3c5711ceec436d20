import { inLanguage } from '../language.ts';

export const words = inLanguage(
  {
    sections: { lobby: 'Play', helper: 'Helper', characters: 'Characters', dice: 'Dice' },
    footer: 'Everything here is done through a public GraphQL API.',
    playground: 'Try it yourself',
    trouble: {
      NO_ANSWER: 'No connection. Trying again…',
      BUSY: 'The server is busy. Trying again…',
    },
    loading: 'Loading…',
    copied: 'Copied',
    copyByHand: 'Copy this text:',
    cancel: 'Cancel',
    fewer: (what: string): string => `${what}: fewer`,
    more: (what: string): string => `${what}: more`,
  },
  {
    sections: { lobby: 'Spielen', helper: 'Helfer', characters: 'Charaktere', dice: 'Würfel' },
    footer: 'Alles hier läuft über eine öffentliche GraphQL-API.',
    playground: 'Selbst ausprobieren',
    trouble: {
      NO_ANSWER: 'Keine Verbindung. Neuer Versuch …',
      BUSY: 'Server ausgelastet. Neuer Versuch …',
    },
    loading: 'Lädt …',
    copied: 'Kopiert',
    copyByHand: 'Kopiere diesen Text:',
    cancel: 'Abbrechen',
    fewer: (what) => `${what}: weniger`,
    more: (what) => `${what}: mehr`,
  },
);
