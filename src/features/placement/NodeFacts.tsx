import { formatTaint } from '../../core/scheduling/node-rules.ts';
import styles from './Details.module.css';
import { PodList } from './PodList.tsx';
import { describeUsage, resourceName, UsageBar } from './Usage.tsx';
import type { Tile } from './view.ts';

export function NodeFacts({ tile }: { tile: Tile }) {
  const { usage, taints, labels } = tile;
  return (
    <>
      <h4>On this node</h4>
      <PodList node={tile.name} />
      <table aria-label="Requested resources">
        <tbody>
          {usage.map((one) => (
            <tr key={one.resource}>
              <th scope="row">{resourceName(one.resource)}</th>
              <td className={styles.meter}>
                <UsageBar usage={one} />
              </td>
              <td>{describeUsage(one)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <ul className={styles.labels} aria-label="Taints and labels">
        {taints.map((taint, index) => (
          <li key={index}>Taint {formatTaint(taint)}</li>
        ))}
        {Object.entries(labels).map(([key, value]) => (
          <li key={key}>{`${key}=${value}`}</li>
        ))}
      </ul>
    </>
  );
}
