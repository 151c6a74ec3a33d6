import { createHandler } from '../../examples/flights/server.js';

/** The flights demo, after a change to its markup. */
export function changedFlights(old, text) {
  const handler = createHandler();
  return (request, response) => {
    const end = response.end.bind(response);
    if (request.url === '/views.js') response.end = (body) => end(body.replaceAll(old, text));
    return handler(request, response);
  };
}
