import { Project } from '../core/targets/project.ts';

/** The page's one reader of files. It reads and renders only what is asked for. */
export const project = new Project();
