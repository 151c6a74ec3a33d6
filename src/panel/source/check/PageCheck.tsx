import { CircleCheck, CircleX, Clock, type LucideIcon, ScanSearch, TriangleAlert } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { summarize } from '../../../authoring/check/check';
import type { Verdict } from '../../../authoring/check/judge';
import type { Compilation } from '../../../compiler/types';
import type { Layer } from '../../../extension/layer';
import { messageOf } from '../../../extension/rpc';
import { openSource, useNavigation } from '../../state/navigation';
import { useTab } from '../../state/tab';
import { Banner } from '../../ui/Banner';
import { Button } from '../../ui/Button';
import { EmptyState } from '../../ui/EmptyState';
import { clearHighlight, highlight } from '../page';
import { checkPage, type Finding, type Report } from './check-page';
import { PickAgain } from './PickAgain';
import './PageCheck.css';

const GROUPS: { verdict: Verdict; title: string; icon: LucideIcon }[] = [
  { verdict: 'missing', title: 'Matches nothing', icon: CircleX },
  { verdict: 'ambiguous', title: 'Ambiguous', icon: TriangleAlert },
  { verdict: 'empty', title: 'Reads empty', icon: TriangleAlert },
  { verdict: 'later', title: 'Appears after an earlier step', icon: Clock },
  { verdict: 'fine', title: 'Fine', icon: CircleCheck },
];

function Row({ finding }: { finding: Finding }): ReactNode {
  const { reading, position, tool, place, detail, broken } = finding;
  const show = (): void => highlight(reading, reading.text);
  return (
    <li onMouseEnter={show} onFocus={show} onMouseLeave={clearHighlight} onBlur={clearHighlight}>
      <div>
        {position ? (
          <button type="button" className="link mono" onClick={() => openSource(position)}>
            {reading.text}
          </button>
        ) : (
          <code>{reading.text}</code>
        )}{' '}
        <span className="muted">
          {tool}, {place}
        </span>
        <p>{detail}</p>
      </div>
      {broken && <PickAgain component={broken} />}
    </li>
  );
}

function Group({ group, findings }: { group: (typeof GROUPS)[number]; findings: Finding[] }): ReactNode {
  const [isOpen, setOpen] = useState(group.verdict !== 'fine');
  return (
    <details className={group.verdict} open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="row">
        <group.icon />
        {group.title}
        <span className="chip">{findings.length}</span>
      </summary>
      <ul aria-label={group.title}>{isOpen && findings.map((one, i) => <Row key={i} finding={one} />)}</ul>
    </details>
  );
}

/** Once it has been asked for, the check follows the layer and the page's address. */
export function PageCheck({ layer, compilation }: { layer: Layer; compilation?: Compilation }): ReactNode {
  const [requests, setRequests] = useState(0);
  const [{ outcome, answered }, setAnswer] = useState<{ outcome?: Report | string; answered: number }>({
    answered: 0,
  });
  const url = useTab(({ status }) => status?.url);
  const isShown = useNavigation(({ view }) => view === 'source');

  useEffect(() => {
    if (!requests || !isShown) return;
    let isCurrent = true;
    void checkPage(layer, compilation?.index())
      .catch(messageOf)
      .then((outcome) => isCurrent && setAnswer({ outcome, answered: requests }));
    return () => void (isCurrent = false);
  }, [requests, layer, compilation, url, isShown]);
  useEffect(() => clearHighlight, []);

  return (
    <div className="source-check pane">
      <div className="source-check-head row wrap">
        <Button
          icon={ScanSearch}
          variant={outcome ? 'outline' : 'primary'}
          onClick={() => setRequests(requests + 1)}
        >
          Check this page
        </Button>
        <span role="status">
          {answered < requests ? 'Checking…' : typeof outcome === 'object' && summarize(outcome)}
        </span>
      </div>
      {outcome && layer.ir && compilation && !compilation.ir && (
        <Banner tone="warning">The files have errors, so this checks the last good version.</Banner>
      )}
      {outcome === undefined && (
        <EmptyState title="Does the layer still fit the page?">
          Tests every query and returned field that the tools look for here. Nothing is clicked or typed.
        </EmptyState>
      )}
      {typeof outcome === 'string' && <Banner tone="error">This page cannot be checked: {outcome}</Banner>}
      {typeof outcome === 'object' && (
        <div className="scroll">
          {GROUPS.map((group) => {
            const findings = outcome.findings.filter(({ verdict }) => verdict === group.verdict);
            return findings.length > 0 && <Group key={group.verdict} group={group} findings={findings} />;
          })}
        </div>
      )}
    </div>
  );
}
