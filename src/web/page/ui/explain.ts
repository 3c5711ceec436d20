import type { FailureReport } from '../api/failure.ts';
import { formatNumber, inLanguage } from '../language.ts';
import { words } from './words.ts';

/**
 * Error messages, keyed by `reason` or, as a fallback, by `code`. `{limit}` is replaced with the
 * error's limit.
 */
type Explanations = Readonly<Partial<Record<string, string>>>;

// The server's messages are in English already. These replace the ones that are written for
// programmers.
const ENGLISH: Explanations = {
  UNANSWERED: 'No answer came. Check your connection, and try again.',
  GAME_NOT_FOUND: 'This game does not exist, or it was deleted. Check the link.',
  FORBIDDEN: 'This link cannot play the game. Ask for the whole link again.',
  NOT_YOUR_GAME: 'This game is another player’s.',
  CANNOT_DELETE_ALONE: 'A daily game or a game of a match cannot be deleted alone.',
  GAME_OVER: 'This game is already over.',
  MATCH_BEGUN: 'Somebody has joined it meanwhile.',
  CODE_NOT_KEPT:
    'The page was closed before your code reached the server. A code is never stored, so choose it again.',
  TURN_CONFLICT: 'That row was played somewhere else. Your pegs are kept for the next one.',
  TOO_MANY_CODES: 'These rules allow too many codes. Use fewer pegs, colours or letters.',
  TOO_COSTLY: 'That is too much at once. Try something smaller.',
  BODY_TOO_LARGE: 'That is far too long. Try something shorter.',
  INVALID_INPUT: 'That input cannot be used. Check it, and try again.',
  TOO_MANY_GAMES: 'You have {limit} games, which is the most. Delete some to start another.',
  UNAUTHENTICATED: 'This server does not know who you are. Reload the page.',
  SIGN_IN_REQUIRED: words.signInRequired,
  GUESTS_OFF: 'This server does not allow guests.',
  NOT_CONFIGURED: 'This server is not set up for that.',
  RATE_LIMITED: 'That was a lot in a short time. Try again in a minute.',
  UNAVAILABLE: 'The server cannot do that just now.',
  INTERNAL_SERVER_ERROR: 'Something went wrong on our side.',
};

const GERMAN: Explanations = {
  UNANSWERED: 'Es kam keine Antwort. Prüfe die Verbindung und versuch es noch einmal.',
  GAME_NOT_FOUND: 'Dieses Spiel gibt es nicht, oder es wurde gelöscht. Prüfe den Link.',
  FORBIDDEN: 'Mit diesem Link kann man nicht spielen. Lass dir den ganzen Link neu schicken.',
  NOT_YOUR_GAME: 'Dieses Spiel gehört jemand anderem.',
  CANNOT_DELETE_ALONE:
    'Ein Tagesrätsel oder ein Spiel eines Duells lässt sich nicht einzeln löschen.',
  GAME_OVER: 'Dieses Spiel ist schon vorbei.',
  MATCH_BEGUN: 'Inzwischen ist jemand beigetreten.',
  CODE_NOT_KEPT:
    'Die Seite wurde geschlossen, bevor dein Code den Server erreichte. Ein Code wird nie gespeichert, wähle ihn also neu.',
  TURN_CONFLICT: 'Diese Reihe wurde woanders gespielt. Deine Stecker bleiben für die nächste.',
  INVALID_RULES: 'Mit diesen Regeln lässt sich nicht spielen.',
  TOO_FEW_PEGS: 'Ohne Wiederholung reichen die Stecker nicht. Nimm mehr Farben oder Buchstaben.',
  TOO_FEW_CODES: 'Diese Regeln erlauben nur einen Code. Nimm eine Farbe dazu.',
  TOO_MANY_CODES: 'Das sind zu viele Codes. Nimm weniger Stecker, Farben oder Buchstaben.',
  INVALID_CODE: 'Dieser Code passt nicht zu den Regeln.',
  INVALID_INPUT: 'Diese Eingabe ist ungültig.',
  LIMIT_EXCEEDED: 'Das ist zu viel auf einmal. Versuch es kleiner.',
  TOO_MANY_GAMES: 'Du hast {limit} Spiele, mehr gehen nicht. Lösche einige, um eins zu starten.',
  UNAUTHENTICATED: 'Dieser Server weiß nicht, wer du bist. Lade die Seite neu.',
  SIGN_IN_REQUIRED: words.signInRequired,
  GUESTS_OFF: 'Dieser Server nimmt keine Gäste.',
  NOT_CONFIGURED: 'Dafür ist dieser Server nicht eingerichtet.',
  RATE_LIMITED: 'Das war viel in kurzer Zeit. Versuch es in einer Minute wieder.',
  UNAVAILABLE: 'Der Server kann das gerade nicht erledigen.',
  INTERNAL_SERVER_ERROR: 'Bei uns ist etwas schiefgegangen.',
};

const explanations = { ...inLanguage(ENGLISH, GERMAN) };

/**
 * Lets a lazily loaded screen add its own error messages, which keeps them out of the main bundle.
 */
export function addExplanations(english: Explanations, german: Explanations): void {
  Object.assign(explanations, inLanguage(english, german));
}

export function explain({ details, message }: FailureReport): string {
  const explanation = explanations[details.reason] ?? explanations[details.code];
  return explanation?.replace('{limit}', formatNumber(details.limit ?? 0)) ?? message;
}
