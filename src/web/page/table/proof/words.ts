import { inLanguage } from '../../language.ts';

export const words = inLanguage(
  {
    failed: 'Proof failed:',
    verdicts: {
      CHECKED: 'Checked in your browser',
      CONCURRENT: 'Checked in your browser',
      CHECKING: 'Checking…',
      VOID: 'Void: the server spent a seed without a result',
      SEALED: 'Sealed until it is revealed',
      WRONG_SEED: 'the server’s seed does not fit its commitment.',
      WRONG_DICE: 'these dice do not follow from the seeds.',
      UNREADABLE: 'this page cannot read the roll. Reload it, in case it is out of date.',
      BROKEN_CHAIN: 'this roll does not follow on from what came before it.',
      CHANGED: 'the server has told of this roll in two different ways.',
      NOT_AS_SENT: 'this is not the roll that your browser sent.',
    },
    warning: 'This table’s log failed your browser’s check.',
    failedEntries: (count: number, numbers: string): string =>
      `Do not trust ${count === 1 ? 'entry' : 'entries'} ${numbers}.`,
    cutShort: 'An entry that was there is missing from its end.',
    method:
      'The commitment is the SHA-256 of the server’s seed, and was promised by the roll before. The dice follow from both seeds, joined by a colon.',
    unforeseen:
      'Someone else rolled at the same moment, which is normal. Your roll used the commitment that theirs made, so your browser saw it only afterwards.',
    typed: 'As typed',
    variables: 'Variables',
    commitment: 'Commitment',
    serverSeed: 'Server’s seed',
    clientSeed: 'Roller’s seed',
    nextCommitment: 'Next commitment',
  },
  {
    failed: 'Prüfung gescheitert:',
    verdicts: {
      CHECKED: 'In deinem Browser geprüft',
      CONCURRENT: 'In deinem Browser geprüft',
      CHECKING: 'Wird geprüft …',
      VOID: 'Ungültig: Der Server hat einen Startwert ohne Ergebnis verbraucht',
      SEALED: 'Versiegelt bis zum Aufdecken',
      WRONG_SEED: 'Der Startwert des Servers passt nicht zu seinem Siegel.',
      WRONG_DICE: 'Diese Würfel folgen nicht aus den Startwerten.',
      UNREADABLE: 'Diese Seite kann den Wurf nicht lesen. Lade sie neu, falls sie veraltet ist.',
      BROKEN_CHAIN: 'Dieser Wurf schließt nicht an das an, was vor ihm kam.',
      CHANGED: 'Der Server hat diesen Wurf auf zwei Arten berichtet.',
      NOT_AS_SENT: 'Das ist nicht der Wurf, den dein Browser geschickt hat.',
    },
    warning: 'Das Protokoll dieses Tischs hat die Prüfung in deinem Browser nicht bestanden.',
    failedEntries: (count, numbers) =>
      `Trau ${count === 1 ? 'Eintrag' : 'den Einträgen'} ${numbers} nicht.`,
    cutShort: 'An seinem Ende fehlt ein Eintrag, der schon da war.',
    method:
      'Das Siegel ist der SHA-256 des Server-Startwerts und stand schon beim Wurf davor fest. Die Würfel folgen aus beiden Startwerten, mit einem Doppelpunkt verbunden.',
    unforeseen:
      'Jemand anderes hat im selben Moment gewürfelt, das ist normal. Dein Wurf nutzte das Siegel aus jenem Wurf, dein Browser sah es also erst danach.',
    typed: 'Eingabe',
    variables: 'Variablen',
    commitment: 'Siegel',
    serverSeed: 'Startwert des Servers',
    clientSeed: 'Startwert der Person',
    nextCommitment: 'Nächstes Siegel',
  },
);
