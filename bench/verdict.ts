/** Prints a figure against its target. A miss fails the command. */
export function judge(name: string, isMet: boolean, figures: string): void {
  console.log(`${isMet ? "met   " : "MISSED"} ${name}: ${figures}`);
  if (!isMet) process.exitCode = 1;
}
