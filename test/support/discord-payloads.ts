import { PermissionFlagsBits as Permission, SnowflakeUtil } from "discord.js";

// biome-ignore lint/suspicious/noExplicitAny: JSON on the wire, whose shape the tests assert
export type Json = any;

export const TOKEN = "fake.discord.token-for-tests";
export const BOT = { id: "900", username: "Sonneteer", discriminator: "0", bot: true };
export const MEMBER = Permission.ViewChannel | Permission.SendMessages | Permission.ReadMessageHistory;
export const MANAGER = MEMBER | Permission.ManageGuild | Permission.ManageMessages;

export const snowflake = () => String(SnowflakeUtil.generate());
export const userOf = (id: string) => ({ id, username: `user${id}`, discriminator: "0" });

/** Server 10 has the channels 101 to 104 and the roles 107 to 109. */
export const idsOf = (server: string) => ({
  general: `${server}1`,
  poems: `${server}2`,
  readOnly: `${server}3`,
  noHistory: `${server}4`,
  botRole: `${server}7`,
  readers: `${server}8`,
  staff: `${server}9`,
});

export function serverOf(id: string) {
  const ids = idsOf(id);
  const channel = (channelId: string, deny = 0n) => ({
    id: channelId,
    type: 0,
    name: `channel-${channelId}`,
    permission_overwrites: [{ id, type: 0, allow: "0", deny: String(deny) }],
  });
  const role = (roleId: string, rest: Json) => ({ id: roleId, name: roleId, permissions: "0", position: 0, ...rest });
  return {
    id,
    name: `Server ${id}`,
    owner_id: "1",
    unavailable: false,
    channels: [
      channel(ids.general),
      channel(ids.poems),
      channel(ids.readOnly, Permission.SendMessages),
      channel(ids.noHistory, Permission.ReadMessageHistory),
    ],
    roles: [
      role(id, { permissions: String(MEMBER) }),
      role(ids.botRole, { managed: true, tags: { bot_id: BOT.id } }),
      role(ids.readers, { mentionable: true }),
      role(ids.staff, { mentionable: false }),
    ],
    members: [{ user: BOT, roles: [ids.botRole, ids.readers], joined_at: "2026-01-01T00:00:00Z" }],
  };
}

export interface Place {
  user?: string;
  /** Null for a direct message. */
  server?: string | null;
  channel?: string;
  permissions?: bigint;
}

export function interactionOf(
  type: number,
  data: Json,
  { user = "5", server = "10", channel, permissions = MEMBER }: Place,
) {
  const id = snowflake();
  const channelId = channel ?? (server ? idsOf(server).general : `77${user}`);
  return {
    id,
    application_id: BOT.id,
    type,
    token: `token${id}`,
    data,
    channel: { id: channelId, type: server ? 0 : 1 },
    channel_id: channelId,
    ...(server
      ? { guild_id: server, member: { user: userOf(user), roles: [], permissions: String(permissions) } }
      : { user: userOf(user) }),
    app_permissions: String(MEMBER),
    entitlements: [],
    authorizing_integration_owners: {},
  };
}

/** `line` is as typed, such as "daily set". */
export function commandData(line: string, values: Record<string, string>, server: string, focused?: string) {
  const [name, subcommand] = line.split(" ");
  const options = Object.entries(values).map(([option, value]) => ({
    name: option,
    type: { channel: 7, role: 8 }[option] ?? 3,
    value,
    focused: option === focused || undefined,
  }));
  const { channels, roles } = serverOf(server);
  const chosen = (items: { id: string }[], id?: string) =>
    Object.fromEntries(items.filter((it) => it.id === id).map((it) => [it.id, it]));
  return {
    id: "1",
    name,
    type: 1,
    options: subcommand ? [{ name: subcommand, type: 1, options }] : options,
    resolved: { channels: chosen(channels, values.channel), roles: chosen(roles, values.role) },
  };
}

/** As a bot without the Message Content intent gets it. */
export function messageOf(text: string, { user = "5", server = "10", channel }: Place, rest: Json = {}) {
  const mentions = rest.mentions ?? (text.includes(`<@${BOT.id}>`) ? [BOT] : []);
  return {
    id: snowflake(),
    type: 0,
    channel_id: channel ?? (server ? idsOf(server).general : `77${user}`),
    channel_type: server ? 0 : 1,
    guild_id: server ?? undefined,
    author: userOf(user),
    content: !server || mentions.length > 0 ? text : "",
    mentions,
    mention_roles: [...text.matchAll(/<@&(\d+)>/g)].map((match) => match[1]),
    mention_everyone: text.includes("@everyone"),
    ...rest,
  };
}
