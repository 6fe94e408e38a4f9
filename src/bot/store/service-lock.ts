import Database from "libsql";
import { messageOf, UserError } from "../../errors.js";
import { dataFile } from "./open.js";

/**
 * Claims the data folder for this service, and returns the release. The claim is SQLite's lock
 * on a file of its own, which the operating system drops however the process ends.
 */
export function lockService(dataFolder: string): () => void {
  try {
    const database = new Database(dataFile(dataFolder, "service.lock"));
    database.exec("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE");
    return () => {
      database.exec("COMMIT");
      database.close();
    };
  } catch (error) {
    throw new UserError(
      (error as { code?: string }).code === "SQLITE_BUSY"
        ? `Another Sonneteer service is using ${dataFolder}. Stop it, or give this one its own SONNETEER_DATA.`
        : `Cannot use ${dataFolder} (${messageOf(error)}). Set SONNETEER_DATA to a folder that this user can write to.`,
    );
  }
}
