import { Agent } from "node:https";
import { connect, type Socket } from "node:net";
import { connect as connectSecurely } from "node:tls";
import { TwitterApi, type TwitterApiv2 } from "twitter-api-v2";
import { CALL_TIMEOUT_MS } from "../../bot/time.js";
import type { XVariables } from "./kind.js";

/** The library has no setting for its server, so the connection itself is diverted. */
class DivertingAgent extends Agent {
  constructor(private readonly server: URL) {
    super();
  }

  override createConnection(): Socket {
    const { protocol, hostname, port } = this.server;
    const host = hostname.replace(/^\[|\]$/g, "");
    return protocol === "http:"
      ? connect({ host, port: Number(port || 80) })
      : connectSecurely({ host, port: Number(port || 443), servername: host });
  }
}

export function createClient(variables: XVariables): TwitterApiv2 {
  return new TwitterApi(
    {
      appKey: variables.X_API_KEY,
      appSecret: variables.X_API_SECRET,
      accessToken: variables.X_ACCESS_TOKEN,
      accessSecret: variables.X_ACCESS_SECRET,
    },
    {
      httpAgent: variables.X_API_URL ? new DivertingAgent(new URL(variables.X_API_URL)) : undefined,
      // Left alone, the library waits for ever.
      plugins: [
        {
          onBeforeRequestConfig: ({ params }) => {
            params.timeout = CALL_TIMEOUT_MS;
          },
        },
      ],
    },
  ).v2;
}
