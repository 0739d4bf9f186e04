import { expose } from 'comlink';
import { createService } from './service.ts';

// Comlink passes over a message that is only a string.
expose(createService({ onRender: ({ id }) => postMessage(id) }));
