/** A source that gives these bytes and no more. `unread` holds what is left. */
export function scriptedSource(bytes) {
  const unread = [...bytes];
  return {
    unread,
    nextByte() {
      if (unread.length === 0) throw new Error('The script has no more bytes');
      return unread.shift();
    },
  };
}

/** A source that makes dice of up to 256 sides show these faces. */
export function sourceOfFaces(faces) {
  return scriptedSource(faces.map((face) => face - 1));
}
