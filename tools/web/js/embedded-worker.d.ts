/** `worker.ts` as one script. `embed.js` writes it. */
export const embeddedWorker: string;
