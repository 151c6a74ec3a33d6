import { useId, type ReactNode } from 'react';
import type { SelectorChoice } from '../../authoring/types';
import { count } from '../ui/count';

interface Props {
  choices: SelectorChoice[];
  selector: string;
  onChoose(choice: SelectorChoice): void;
}

export function SelectorChoices({ choices, selector, onChoose }: Props): ReactNode {
  const name = useId();
  return (
    <div className="build-selectors" role="radiogroup" aria-label="Selector">
      {choices.map((choice) => (
        <label key={choice.selector} className="row">
          <input
            type="radio"
            name={name}
            checked={choice.selector === selector}
            onChange={() => onChoose(choice)}
          />
          <code>{choice.selector}</code>
          <span className={`chip ${choice.unstable ? 'warning' : ''}`}>
            {choice.unstable ? 'position: unstable' : choice.basis}
          </span>
          <span className="muted matches">{count(choice.matches, 'match', 'matches')}</span>
        </label>
      ))}
    </div>
  );
}
