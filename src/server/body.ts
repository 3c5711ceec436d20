import { enforce, LIMITS } from './limits.ts';

/** The request, once it is known to be within the limit on bytes. */
export function withinSize(request: Request): Request | Promise<Request> {
  const declared = request.headers.get('content-length');
  if (declared === null && request.body !== null) return buffered(request, request.body);
  // The runtime holds a body to its declared length, so there is nothing to count.
  enforce(LIMITS.bytes, Math.max(Number(declared), request.url.length));
  return request;
}

async function buffered(
  request: Request,
  body: ReadableStream<Uint8Array<ArrayBuffer>>,
): Promise<Request> {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    enforce(LIMITS.bytes, size);
    chunks.push(chunk);
  }
  return new Request(request, { body: new Blob(chunks) });
}
