#!/usr/bin/env node
import { loadChunk } from './chunks.ts';

loadChunk(`${import.meta.dirname}/command/main.cjs`);
