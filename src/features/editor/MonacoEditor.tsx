import { useLayoutEffect, useRef } from 'react';
import { useReveal } from '../../state/reveal.ts';
import styles from './Editor.module.css';
import './markers.css';
import { YamlEditor } from './yaml-editor.ts';

export default function MonacoEditor() {
  const container = useRef<HTMLDivElement>(null);
  const editor = useRef<YamlEditor>(undefined);
  useLayoutEffect(() => {
    editor.current = container.current ? new YamlEditor(container.current) : undefined;
    return () => editor.current?.dispose();
  }, []);
  useReveal('editor', (request) => editor.current?.reveal(request));
  return <div ref={container} className={styles.fill} />;
}
