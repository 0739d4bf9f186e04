import { readFileSync } from 'node:fs';
import { check } from './ajv.js';

const faults = await check(readFileSync(process.argv[2], 'utf8'));
console.log(`${faults} invalid`);
process.exitCode = faults > 0 ? 1 : 0;
