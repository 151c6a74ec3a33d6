import { CircleCheck, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Difference } from '../../authoring/types';

/** What testing a tool against the page showed. `agreement` is for when there was no difference. */
export function Tested({
  differences,
  agreement,
}: {
  differences: Difference[];
  agreement: string;
}): ReactNode {
  const texts = [...new Set(differences.map(({ text }) => text))];
  return (
    <ul className="build-tested" aria-label="Test against the page" data-differs={texts.length > 0}>
      {(texts.length ? texts : [`Tested on the page: ${agreement}.`]).map((text) => (
        <li key={text}>
          {texts.length ? <TriangleAlert /> : <CircleCheck />}
          {text}
        </li>
      ))}
    </ul>
  );
}
