import { InvalidArgumentError, Option } from "commander";

export function wholeNumber(text: string): number {
  if (/^\d+$/.test(text) && Number.isSafeInteger(Number(text))) return Number(text);
  throw new InvalidArgumentError("Give a whole number, such as 7.");
}

export function positiveNumber(text: string): number {
  if (Number.isFinite(Number(text)) && Number(text) > 0) return Number(text);
  throw new InvalidArgumentError("Give a number above zero.");
}

export function modelOption(): Option {
  return new Option("--model <folder>", "a model other than the shipped one").env("SONNETEER_MODEL");
}

export function tfjsOption(): Option {
  return new Option("--tfjs <folder>", "a folder where tfjs-node is installed").env("SONNETEER_TFJS");
}
