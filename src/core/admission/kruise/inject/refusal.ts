/** A set cannot be injected, so the webhook refuses the pod. The message goes on from “…, because”. */
export class Refusal extends Error {}
