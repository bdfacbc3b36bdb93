import { Masker, secretsIn } from "../../../runtime/masker.js";

/** An extension's error, a tool's result or a model's answer may quote the environment. */
export const masker = new Masker(secretsIn(process.env));
