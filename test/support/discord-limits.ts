import { z } from "zod";

// What Discord's documentation allows. A body that breaks it gets error 50035.

const text = (least: number, most: number) => z.string().min(least).max(most);

const button = z.object({ custom_id: text(1, 100), label: text(1, 80) });
export const messageBody = z.object({
  content: text(0, 2000).nullish(),
  nonce: text(1, 25).nullish(),
  components: z.array(z.object({ components: z.array(button).max(5) })).optional(),
  attachments: z.array(z.object({ description: text(0, 1024).optional() })).optional(),
});

export const choices = z.array(z.object({ name: text(1, 100), value: text(1, 100) })).max(25);

const slashName = z.string().regex(/^[-_a-z\d]{1,32}$/);
const options: z.ZodType<{ required?: boolean }[]> = z.lazy(() =>
  z
    .array(
      z
        .object({
          name: slashName,
          description: text(1, 100),
          required: z.boolean().optional(),
          max_length: z.number().max(6000).optional(),
          autocomplete: z.boolean().optional(),
          choices: choices.optional(),
          options: options.optional(),
        })
        .refine((option) => !(option.autocomplete && option.choices)),
    )
    .max(25)
    .refine((list) => list.every((option, i) => !option.required || i === 0 || list[i - 1].required)),
);

export const commandSet = z.array(
  z.union([
    z.object({
      type: z.literal(1).optional(),
      name: slashName,
      description: text(1, 100),
      options: options.optional(),
    }),
    z.object({
      type: z.literal(3),
      name: text(1, 32),
      description: z.literal("").optional(),
      options: z.never().optional(),
    }),
  ]),
);
