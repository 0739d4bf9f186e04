import {
  FilePlus,
  FileText,
  Keyboard,
  Layers,
  Link,
  Pencil,
  Redo2,
  Settings2,
  Trash2,
  Undo2,
  WandSparkles,
} from 'lucide-react';
import { useState } from 'react';
import { LEVELS } from '../core/admission/pod-security/policy.ts';
import { VERSIONS } from '../core/base/versions.ts';
import { isWholeFile } from '../core/render/object.ts';
import { ANOTHER_KIND, FROM_COMMAND, KIND_GROUPS, NEW_OVERLAY } from '../features/add/actions.ts';
import { STARTING_ACTIONS } from '../features/add/starting-points.ts';
import { BASELINE_ACTIONS, CLEAN_UP } from '../features/changes/actions.ts';
import { chooseLevel } from '../features/cluster/PodSecurity.tsx';
import { changeActions } from '../features/files/changes/actions.ts';
import { copyActions } from '../features/files/CopyItems.tsx';
import { downloadActions } from '../features/files/export.ts';
import { OPEN_ACTIONS } from '../features/files/OpenFiles.tsx';
import { OBJECT_ACTIONS } from '../features/form/actions.ts';
import { Palette } from '../features/palette/Palette.tsx';
import { NODE_ACTIONS } from '../features/placement/actions.ts';
import { REVIEW } from '../features/review/actions.ts';
import { targetChoices, targetCommands } from '../features/targets/actions.ts';
import { COMPARE_VERSIONS } from '../features/versions/VersionPicker.tsx';
import { EMPTY_WORKSPACE_ACTION } from '../features/workspaces/NewMenu.tsx';
import { allReports, titleOf, useAnalysis } from '../state/analysis.ts';
import { openDialog } from '../state/dialogs.ts';
import { addEmptyFile, deleteFile } from '../state/files.ts';
import { applySafeFixes } from '../state/fix-all.ts';
import { bringToFront, type View } from '../state/layout.ts';
import { selectedObject } from '../state/objects.ts';
import { reveal, revealFile } from '../state/reveal.ts';
import { currentTarget, redo, undo, useWorkspace } from '../state/store.ts';
import { chooseVersion } from '../state/version.ts';
import type { Action, ActionGroup } from '../ui/controls/action.ts';
import { chooseTheme, THEMES } from '../ui/theme.ts';

function objects(): Action[] {
  return allReports(useAnalysis.getState().reports).map((report) => ({
    label: titleOf(report),
    description: [report.target, report.namespace, report.file].filter(Boolean).join(' · '),
    run: () => reveal({ id: report.id, focus: 'editor' }),
  }));
}

function files(): Action[] {
  return useWorkspace.getState().workspace.files.map((file) => ({
    label: file.name,
    icon: FileText,
    run: () => revealFile(file.name, { focus: 'editor' }),
  }));
}

function showForm(): void {
  const id = useWorkspace.getState().selection?.object;
  if (id)
    reveal({ id, path: isWholeFile(id) ? ['resources'] : ['metadata', 'name'], focus: 'form' });
}

function views(): Action[] {
  const show = (view: View, label: string, description: string): Action => ({
    label,
    description,
    run: () => bringToFront(view),
  });
  const isPod = selectedObject()?.value.kind === 'Pod';
  return [
    { label: 'Form', description: 'The selected object’s fields', run: showForm },
    show('map', 'Map', 'How the objects fit together, and who can reach whom'),
    show('editor', 'YAML', 'Your text'),
    ...(currentTarget()
      ? [show('rendered', 'Rendered', 'The output, and who wrote each line')]
      : []),
    show('stored', 'Stored', 'The object as the cluster would keep it'),
    show('changes', 'Changes', 'What applying it would change'),
    show('problems', 'Problems', 'Errors, warnings and advice'),
    show('placement', 'Placement', 'Where pods run, and why one is Pending'),
    ...(isPod ? [show('staticPod', 'Static pod', 'This Pod as a file on a node')] : []),
  ];
}

function edits(): Action[] {
  const { undoSteps, redoSteps, selection } = useWorkspace.getState();
  const actions: (Action | false | undefined)[] = [
    undoSteps.length > 0 && { label: 'Undo', icon: Undo2, keys: 'Mod+Z', run: undo },
    redoSteps.length > 0 && { label: 'Redo', icon: Redo2, keys: 'Mod+Shift+Z', run: redo },
    {
      label: 'Fix all safe',
      icon: WandSparkles,
      description: 'Also migrates removed API versions',
      run: applySafeFixes,
    },
    ...(selectedObject() && selection && !isWholeFile(selection.object)
      ? [...OBJECT_ACTIONS, CLEAN_UP]
      : []),
    { label: 'Add file', icon: FilePlus, run: addEmptyFile },
    selection && {
      label: 'Rename file…',
      icon: Pencil,
      description: selection.file,
      run: () => openDialog('renameFile'),
    },
    selection && {
      label: 'Delete file',
      icon: Trash2,
      description: selection.file,
      run: () => deleteFile(selection.file),
    },
  ];
  return actions.filter((action) => !!action);
}

const WORKSPACE: readonly Action[] = [
  {
    label: 'Share…',
    icon: Link,
    description: 'A link to this workspace',
    run: () => openDialog('share'),
  },
  {
    label: 'Saved workspaces…',
    icon: Layers,
    description: 'Open, rename or delete',
    run: () => openDialog('workspaces'),
  },
  { label: 'Keyboard shortcuts', icon: Keyboard, keys: '?', run: () => openDialog('shortcuts') },
];

const CLUSTER: readonly Action[] = [
  {
    label: 'Cluster settings…',
    icon: Settings2,
    description: 'Pod Security, feature gates, OpenKruise',
    run: () => openDialog('cluster'),
  },
  COMPARE_VERSIONS,
  ...NODE_ACTIONS,
  ...LEVELS.map((level) => ({ label: `Pod Security ${level}`, run: () => chooseLevel(level) })),
  ...VERSIONS.map((version) => ({
    label: `Kubernetes ${version}`,
    run: () => chooseVersion(version),
  })),
];

const THEME_ACTIONS = THEMES.map((theme) => ({
  label: `${theme} theme`,
  run: () => chooseTheme(theme),
}));

/** All that can be done right now. Among equally good matches, an earlier group wins. */
function currentGroups(): ActionGroup[] {
  const file = useWorkspace.getState().selection?.file;
  return [
    { label: 'Go to', actions: [...objects(), ...files()] },
    { label: 'Targets', actions: [...targetCommands(), ...targetChoices()] },
    { label: 'Show', actions: views() },
    { label: 'Edit', actions: edits() },
    { label: 'Workspace', actions: WORKSPACE },
    {
      label: 'Add object',
      actions: [FROM_COMMAND, ANOTHER_KIND, ...KIND_GROUPS.flatMap(({ actions }) => actions)],
    },
    { label: 'Cluster and version', actions: CLUSTER },
    { label: 'Review an update', actions: [REVIEW, ...BASELINE_ACTIONS] },
    { label: 'Open', actions: OPEN_ACTIONS },
    {
      label: 'Export',
      actions: [
        ...changeActions(),
        ...(file === undefined ? [] : [...downloadActions(file), ...copyActions()]),
      ],
    },
    { label: 'New', actions: [EMPTY_WORKSPACE_ACTION, NEW_OVERLAY, ...STARTING_ACTIONS] },
    { label: 'Appearance', actions: THEME_ACTIONS },
  ];
}

const WORDING = {
  title: 'Commands',
  field: 'Command or object',
  placeholder: 'Type a command, an object or a file',
  none: 'No command, object or file matches.',
};

export default function CommandPalette({ onClose }: { onClose: () => void }) {
  const [groups] = useState(currentGroups);
  return <Palette groups={groups} wording={WORDING} onClose={onClose} />;
}
