import { z } from "zod";
import { readConfig } from "../package-files.js";
import { choose } from "./choices.js";

const DEFAULT_FORM = "sonnet";

const formSchema = z
  .object({
    name: z.string(),
    label: z.string(),
    aliases: z.array(z.string()).default([]),
    /** One letter a line, with a space between stanzas. */
    scheme: z.string().regex(/^[A-Z]+(?: [A-Z]+)*$/),
  })
  .refine(({ scheme }) => [...scheme.replaceAll(" ", "")].every((letter) => scheme.split(letter).length > 2), {
    message: "Every letter of a scheme must occur at least twice",
  });
export type Form = z.infer<typeof formSchema>;

let forms: Form[] | undefined;

export function listForms(): readonly Form[] {
  forms ??= readConfig("forms.json", z.array(formSchema));
  return forms;
}

export function findForm(name: string = DEFAULT_FORM): Form {
  return choose("form", listForms(), name);
}
