import type { Arguments } from "../arguments.js";
import { BLOCK_ENDS, type BlockKind } from "../block.js";
import { quoted } from "../messages.js";
import type { BlockCommands, FileCommands, Syntax } from "../syntax.js";
import { APPEARANCE_COMMANDS } from "./appearance.js";
import { BLOCK_COMMANDS } from "./blocks.js";
import { BUILDING_COMMANDS } from "./buildings.js";
import { DATA_COMMANDS } from "./data.js";
import { DYNAMIC_COMMANDS } from "./dynamic.js";
import { CONTAINER_COMMANDS, FACILITY_COMMANDS, NAME_LIST_COMMANDS } from "./facilities.js";
import { FLOW_COMMANDS } from "./flow.js";
import { GEOMETRY_COMMANDS } from "./geometry.js";
import { LIST_COMMANDS } from "./lists.js";
import { MISCELLANEOUS_COMMANDS, POLYGON_COMMANDS } from "./miscellaneous.js";
import { RADIO_COMMANDS } from "./radio.js";
import { REFERENCE_POINT_COMMANDS } from "./reference-points.js";
import { RUNWAY_COMMANDS } from "./runways.js";
import { SETTING_COMMANDS } from "./settings.js";
import { SEED_COMMANDS, TERRAIN_COMMANDS } from "./terrain.js";

/** The commands of each part of a source, under the headings of the reference. */
export const FILE_COMMANDS: Record<string, FileCommands> = {
  "The file": SETTING_COMMANDS,
  Blocks: { ...BLOCK_COMMANDS, ...FACILITY_COMMANDS },
  "Radios and menus": RADIO_COMMANDS,
  "Other records": { ...MISCELLANEOUS_COMMANDS, ...SEED_COMMANDS },
};

export const DRAWING_COMMANDS: Record<string, BlockCommands> = {
  "Position and scale": REFERENCE_POINT_COMMANDS,
  Flow: FLOW_COMMANDS,
  "Points, lines and polygons": GEOMETRY_COMMANDS,
  "Colour and texture": APPEARANCE_COMMANDS,
  Runways: RUNWAY_COMMANDS,
  Buildings: BUILDING_COMMANDS,
  Terrain: TERRAIN_COMMANDS,
  "FS2002's lists": LIST_COMMANDS,
};

const DRAWING: BlockCommands = Object.assign({}, ...Object.values(DRAWING_COMMANDS));

/** What each kind of block may hold, besides DATA_COMMANDS. */
export const COMMANDS_INSIDE: Record<BlockKind, BlockCommands> = {
  Area: DRAWING,
  LibObj: DRAWING,
  Area16: DRAWING,
  Area15: DYNAMIC_COMMANDS,
  Area16N: POLYGON_COMMANDS,
  Container: CONTAINER_COMMANDS,
  NameList: NAME_LIST_COMMANDS,
};

function byName<Command>(...tables: Record<string, Command>[]): Map<string, Command> {
  const entries = tables.flatMap((table) => Object.entries(table));
  return new Map(entries.flatMap(([names, command]) => names.split(" ").map((name) => [name.toLowerCase(), command])));
}

const ANYWHERE = byName(...Object.values(FILE_COMMANDS));
const INSIDE = Object.fromEntries(
  Object.entries(COMMANDS_INSIDE).map(([kind, commands]) => [kind, byName(DATA_COMMANDS, commands)]),
) as Record<BlockKind, Map<string, Syntax>>;

/** The syntax of the record that a command outside the blocks makes or starts with. */
export function recordOf(name: string): Syntax {
  return ANYWHERE.get(name.toLowerCase())?.record as Syntax;
}

const FS2004_ONLY = new Set(
  `airport aptend name names nav loc gp dme navend marker services start com delete_airport helipad libraryobject
  windsock effect trigger taxiwayparking taxiwaysign apron offsetthreshold blastpad overrun vasi
  exclusionrectangle`.split(/\s+/),
);

/** FS2002's traffic networks and terrain vectors, whose layouts are not known. */
const UNKNOWN_LAYOUTS = /^(vtp|lwm|(ai_(border|datastart|dataend)|taxiway(points|path|names)|positions)$)/;

function homeOf(name: string): BlockKind | undefined {
  return (Object.keys(INSIDE) as BlockKind[]).find((kind) => INSIDE[kind].has(name));
}

/** Takes a name in lower case. */
export function isCommand(name: string): boolean {
  return ANYWHERE.has(name) || homeOf(name) !== undefined || FS2004_ONLY.has(name) || UNKNOWN_LAYOUTS.test(name);
}

/** Takes the command's name in lower case. */
export function runCommand(name: string, args: Arguments): void {
  const { state } = args;
  const { block } = state;
  const inside = block && INSIDE[block.kind].get(name);
  if (block) block.statementStart = block.length;
  if (inside) inside.write(args, block);
  else (ANYWHERE.get(name)?.run ?? notAssembled)(args, state);
  args.end();
}

function notAssembled(args: Arguments): void {
  const written = args.statement.name;
  const name = written.toLowerCase();
  const home = homeOf(name);
  if (home) args.fail(`${written} belongs between ${home} and ${BLOCK_ENDS[home]}`);
  if (FS2004_ONLY.has(name)) args.fail(`${written} is an FS2004 command; only FS5 to FS2002 files can be written`);
  if (UNKNOWN_LAYOUTS.test(name))
    args.fail(`${written} cannot be assembled: FS2002's traffic networks and terrain vectors need SCASM itself`);
  args.fail(`there is no command called ${quoted(written)}${renamingOf(name)}`);
}

/** Early versions named an instruction by its opcode, as in Inst_81, until its meaning was found. */
function renamingOf(name: string): string {
  const opcode = Number.parseInt(/^(?:inst|i)_?([\da-f]{2})$/.exec(name)?.[1] ?? "", 16);
  const [names, command] = Object.entries(DRAWING).find(([, { tags }]) => tags?.includes(opcode)) ?? [];
  if (!names || !command) return "";
  return `; SCASM 2.95 calls it ${names.split(" ")[0]}${command.usage && `( ${command.usage} )`}`;
}
