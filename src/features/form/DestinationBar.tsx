import { CornerDownRight } from 'lucide-react';
import { someOf } from '../../core/base/wording.ts';
import { declarationOf, isWholeFile, type ObjectId } from '../../core/render/object.ts';
import { baseNameOf, folderOf } from '../../core/render/paths.ts';
import type { Destination } from '../../core/targets/sharing.ts';
import { useAnalysis } from '../../state/analysis.ts';
import { destinationsOf, useBaseSwitch } from '../../state/destination.ts';
import { nameOfTarget } from '../../state/targets.ts';
import styles from './DestinationBar.module.css';

/** The overlays beside the current one go by their last name. */
function SharedWith({ sharedBy, target }: Destination & { target: string }) {
  if (sharedBy.length === 0) return null;
  const names = sharedBy.map((id) =>
    folderOf(id) === folderOf(target) ? baseNameOf(id) : nameOfTarget(id),
  );
  return <span title={sharedBy.join('\n')}>, shared with {someOf(names)}</span>;
}

/** Says where the form's edits go, and which other targets they reach. */
export default function DestinationBar({ id }: { id: ObjectId }) {
  const analysis = useAnalysis();
  const { target } = declarationOf(id);
  const isSwitched = useBaseSwitch((state) => state.target === target);
  const { own, base } = destinationsOf(analysis.workspace, id, analysis) ?? {};
  if (!own || (isWholeFile(id) && own.sharedBy.length === 0)) return null;
  const chosen = (isSwitched && base) || own;
  return (
    <div className={styles.bar} data-tone={chosen.sharedBy.length > 0 ? 'warning' : undefined}>
      <CornerDownRight aria-hidden />
      <output aria-label="Where edits go">
        Edits go to <strong>{nameOfTarget(chosen.name)}</strong>
        {chosen === own && <SharedWith {...own} target={target} />}
      </output>
      {base && (
        <label>
          <input
            type="checkbox"
            role="switch"
            checked={isSwitched}
            aria-checked={isSwitched}
            onChange={() => useBaseSwitch.setState({ target: isSwitched ? undefined : target })}
          />
          <span>
            Edit the base
            <SharedWith {...base} target={target} />
          </span>
        </label>
      )}
    </div>
  );
}
