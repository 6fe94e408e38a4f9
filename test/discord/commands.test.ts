import { describe, expect, test, vi } from "vitest";
import { discordBot } from "../support/discord-bot.js";
import { commandData, idsOf, interactionOf, type Json, MANAGER } from "../support/discord-payloads.js";

describe("/sonnet", () => {
  test("registers the commands, prints the invite link, and answers in stanzas with title, voice and buttons", async () => {
    const { discord, said } = await discordBot();
    expect(said[0]).toMatch(/oauth2\/authorize\?client_id=900&scope=bot\+applications.commands&permissions=\d+/);
    const registered = Object.fromEntries(discord.commands.map((command) => [command.name, command]));
    expect(registered.sonnet).toMatchObject({ integration_types: [0, 1], contexts: [0, 1, 2] });
    expect(registered.daily).toMatchObject({ integration_types: [0], contexts: [0], default_member_permissions: "32" });

    const { message, isPrivate, callback } = await discord.command("sonnet", { topic: "sad", voice: "John Keats" });
    expect([callback.type, isPrivate]).toEqual([5, false]);
    const blocks = message.content.split("\n\n");
    expect(blocks.map((block: string) => block.split("\n").length)).toEqual([1, 4, 4, 4, 2, 1]);
    expect([blocks[0], blocks[5]]).toEqual(["**On sad**", "-# Shakespearean sonnet in the voice of John Keats"]);
    expect(message.components[0].components.map((it: Json) => it.label)).toEqual([
      "Another try",
      "Another voice",
      "Card",
      "Remove",
    ]);
  });

  test("reads a request in the topic box, picks a theme for none, and works wherever a user installed it", async () => {
    const { discord, poet } = await discordBot();
    await discord.command("sonnet", { topic: "a couplet about the sea like Frost" }, { server: null });
    await discord.command("quatrain", { topic: "help" }, { server: "99" });
    await discord.command("sonnet");
    expect(poet.requests).toMatchObject([
      { topic: "the sea", form: "couplet", voice: "frost" },
      { topic: "help", form: "quatrain" },
      { topic: expect.stringMatching(/\w/) },
    ]);
  });

  test("completes voices, forms and time zones", async () => {
    const { discord } = await discordBot();
    expect(await discord.complete("sonnet", "voice", "KEA")).toEqual([{ name: "John Keats", value: "keats" }]);
    expect((await discord.complete("sonnet", "form", "")).map(({ value }) => value)).toContain("petrarchan");
    expect((await discord.complete("daily set", "timezone", "new y"))[0].value).toBe("America/New_York");
    expect(await discord.complete("daily set", "timezone", "")).toHaveLength(25);
  });

  test("echoed text neither pings nor becomes markup", async () => {
    const { discord } = await discordBot();
    const { message } = await discord.command("sonnet", { topic: "@everyone <@&108> [a](b) **" });
    expect(message.allowed_mentions).toEqual({ parse: [], replied_user: false });
    expect(message.content.split("\n")[0]).toBe(String.raw`**On \@everyone \<\@&108\> \[a\](b) \*\***`);
  });

  test("refuses privately, without quoting: a topic, a voice, a cooldown, a ban", async () => {
    const { discord, poet } = await discordBot({
      env: { SONNETEER_COOLDOWN_SECONDS: "60", SONNETEER_BANNED: "discord:6" },
    });
    const refusals = [
      await discord.command("sonnet", { topic: "forbidden" }),
      await discord.command("sonnet", { voice: "x" }),
    ];
    const { message } = await discord.command("sonnet", { topic: "rain" });
    refusals.push(
      await discord.command("sonnet"),
      await discord.press(message, "Another try"),
      await discord.press(message, "Card"),
    );
    refusals.push(await discord.command("sonnet", {}, { user: "6" }));
    expect(refusals.map((it) => it.isPrivate && it.message.content.slice(0, 13))).toEqual([
      "Not that topi",
      "There is no s",
      ...Array(3).fill("One at a time"),
      "I cannot take",
    ]);
    expect(poet.requests).toHaveLength(1);
  });

  test("a burst is acknowledged while the engine is held up, and each call gets a poem or a 'busy'", async () => {
    const { discord, poet } = await discordBot({ env: { SONNETEER_QUEUE_LIMIT: "10" } });
    poet.whileWriting = () =>
      discord.until(() => discord.requests.filter(({ path }) => path.endsWith("callback")).length === 30);
    const calls = await Promise.all(
      Array.from({ length: 30 }, (_, i) => discord.command("sonnet", {}, { user: `${100 + i}` })),
    );
    expect(calls.filter(({ message }) => message.components?.length)).toHaveLength(6);
    expect(calls.filter(({ message, isPrivate }) => isPrivate && /busy/.test(message.content))).toHaveLength(24);
  });

  test("a late acknowledgement is dropped, not retried, and the bot goes on", async () => {
    const { discord, logs } = await discordBot();
    discord.gateway.dispatch("INTERACTION_CREATE", interactionOf(2, commandData("sonnet", {}, "10"), {}));
    await vi.waitFor(() => expect(logs.join()).toContain("Unknown interaction"));
    expect((await discord.command("sonnet", { topic: "rain" })).message.content).toContain("On rain");
    expect(discord.requests.filter(({ status }) => status === 404)).toHaveLength(1);
  });

  test("a failing engine or store gets an apology instead of an endless spinner", async () => {
    const { discord, poet, store } = await discordBot();
    poet.whileWriting = () => Promise.reject(new Error("worker died"));
    expect((await discord.command("sonnet")).message.content).toMatch(/^Something went wrong/);
    store.outage.fails = () => true;
    expect((await discord.command("sonnet")).message.content).toMatch(/^Something went wrong/);
    await discord.until(() => discord.alerts.length > 0);
    expect(discord.alerts[0].content).toContain("store");
  });

  test("on stopping, the poem in hand is delivered and those waiting are told", async () => {
    const { discord, poet, service } = await discordBot();
    poet.whileWriting = () => discord.until(() => discord.requests.some(({ method }) => method === "PATCH"));
    const calls = Promise.all([
      discord.command("sonnet", { topic: "one" }),
      discord.command("sonnet", { topic: "two" }),
    ]);
    await discord.until(() => discord.requests.filter(({ path }) => path.endsWith("callback")).length === 2);
    await service.stop();
    expect((await calls).map(({ message }) => message.content.slice(0, 14))).toEqual([
      "**On one**\n\nLi",
      "I'm restarting",
    ]);
  });
});

describe("buttons", () => {
  test("work after a restart, from the stored poem", async () => {
    const first = await discordBot();
    const { message } = await first.discord.command("quatrain", { topic: "rain", voice: "frost" });
    const { discord, poet } = await first.restart();

    const card = (await discord.press(message, "Card")).message;
    expect(card.file.subarray(1, 4).toString()).toBe("PNG");
    expect(card.attachments[0].description).toContain("Line 4 of poem 0, on rain");
    expect(poet.requests).toEqual([]);
    await discord.press(message, "Another try");
    await discord.press(message, "Another voice");
    expect(poet.requests).toMatchObject(Array(2).fill({ topic: "rain", form: "quatrain" }));
    expect(poet.requests.map(({ voice }) => voice === "frost")).toEqual([true, false]);
  });

  test("only the requester or a moderator can remove a poem", async () => {
    const { discord, store } = await discordBot();
    const { message } = await discord.command("sonnet", { topic: "rain" });
    expect(await discord.press(message, "Remove", { user: "6" })).toMatchObject({
      isPrivate: true,
      callback: { type: 4 },
    });
    expect((await discord.press(message, "Remove", { user: "6", permissions: MANAGER })).isDeleted).toBe(true);
    await vi.waitFor(async () => expect(await store.dump()).not.toContain("rain"));
    expect((await discord.press(message, "Remove")).isDeleted).toBe(true);
    expect((await discord.press(message, "Card")).message.content).toContain("no longer have");
  });

  test("give no way to post in a channel where the person may not", async () => {
    const { discord } = await discordBot();
    const { message } = await discord.command("sonnet");
    expect((await discord.press(message, "Another try", { permissions: 1024n })).isPrivate).toBe(true);
  });
});

describe("scanning and message menus", () => {
  const couplet = "So long as men can breathe or eyes can see,\nSo long lives this, and this gives life to thee.";

  test("/scan takes the poem in a modal and reports privately", async () => {
    const { discord } = await discordBot();
    const { callback } = await discord.command("scan");
    expect(callback.type).toBe(9);
    const submit = (value: string) => {
      const components = [{ type: 18, component: { ...callback.data.components[0].component, value } }];
      return discord.interact(interactionOf(5, { custom_id: callback.data.custom_id, components }, {}));
    };
    const report = await submit(couplet);
    expect([report.isPrivate, report.message.content]).toEqual([true, expect.stringContaining("iambic pentameter")]);
    expect(String((await submit(Array(40).fill(couplet).join("\n"))).message.file)).toContain("iambic pentameter");
    expect((await submit("1 2 3")).message.content).toContain("no words");
  });

  test("a message can be scanned, or written about", async () => {
    const { discord } = await discordBot();
    const { message } = await discord.menu("Scan this poem", `>>> *${couplet}*\n-# small print`);
    expect(message.content).toContain("iambic pentameter");
    expect(message.content).not.toContain("small print");
    expect((await discord.menu("Write a poem about this", "look at my garden")).message.content).toContain(
      "**On garden**",
    );
  });
});

describe("server settings and stored data", () => {
  const manager = { permissions: MANAGER };

  test("a default voice and blocked words apply in that server alone, and only managers set them", async () => {
    const { discord, poet } = await discordBot();
    expect((await discord.command("settings voice", { voice: "yeats" })).message.content).toContain("Manage Server");
    expect((await discord.command("daily show", {}, { ...manager, server: "99" })).message.content).toContain(
      "added to",
    );
    await discord.command("settings voice", { voice: "austen" }, manager);
    await discord.command("settings block", { words: "Rain, snow;" }, manager);
    const { message } = await discord.command("settings unblock", { words: "SNOW" }, manager);
    expect(message.content).toMatch(/Jane Austen[\s\S]*words:\*\* rain$/);

    expect((await discord.command("sonnet", { topic: "rain" })).isPrivate).toBe(true);
    expect((await discord.ask("<@900> rain")).content).toBe("Not that topic.");
    await discord.command("sonnet", { topic: "snow" });
    await discord.command("sonnet", { topic: "rain" }, { server: null });
    expect(poet.requests.map(({ voice }) => voice)).toEqual(["austen", undefined]);
  });

  test("/forget deletes the caller's poems, but not another's, and not a 'stop'", async () => {
    const { discord, store } = await discordBot();
    const caller = { user: "424242" };
    await discord.command("sonnet", { topic: "secret" }, caller);
    await discord.ask("secret", { ...caller, server: null });
    await discord.command("sonnet", { topic: "public" });
    await discord.ask("<@900> stop", caller);
    expect((await discord.command("forget", {}, caller)).message.content).toMatch(/\(2\).*kept your "stop"/);
    const dump = await store.dump();
    expect([dump.includes("secret"), dump.includes("public")]).toEqual([false, true]);
    expect(dump.match(/.*\b424242\b/g)).toEqual(["sonneteer:stops:discord:424242"]);
  });

  test("leaving a server removes its data, even while the bot is down; an outage does not", async () => {
    const first = await discordBot();
    const { discord, store } = first;
    const servers = ["2020", "3030", "4040", "5050"];
    discord.gateway.servers = servers;
    const second = await first.restart();
    for (const server of servers) {
      await discord.command(
        "daily set",
        { time: "9", timezone: "UTC", channel: idsOf(server).poems },
        { ...manager, server },
      );
      await discord.command("daily now", {}, { ...manager, server });
      await discord.command("sonnet", {}, { server });
    }
    const stored = async () => {
      const dump = await store.dump();
      return servers.filter((server) => new RegExp(`:${server}\\b`).test(dump));
    };
    discord.gateway.dispatch("GUILD_DELETE", { id: "2020" });
    discord.gateway.dispatch("GUILD_DELETE", { id: "3030", unavailable: true });
    await second.settle();
    expect(await stored()).toEqual(["3030", "4040", "5050"]);

    Object.assign(discord.gateway, { servers: ["3030", "5050"], unavailable: ["3030"] });
    const third = await second.restart();
    expect(await stored()).toEqual(["3030", "5050"]);

    // A new session after a lost connection gets no event for a server that was left meanwhile.
    discord.gateway.servers = ["3030"];
    discord.gateway.ready();
    await third.settle();
    expect(await stored()).toEqual(["3030"]);
  });
});
