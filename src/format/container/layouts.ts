// Every record of the container, by the name of the SDK's macro for it. codec/layout.ts explains the notation.

import { layout, layouts } from "../codec/layout.js";

const STATION = "range:u8 variation:angle16 flags:hex8 :place24 course:angle16 ident:spaced*5 name:spaced*24";
const GLIDE_SLOPE = "slopeLat:lat24 slopeLon:lon24 slopeAlt:s16 slope:u16";
const MARKER = "length:size8 :place24 direction:angle8";
const chunk = (kind: number) => `u32=${kind} size:size32-8` as const;
const FACILITY_RUNWAY =
  `${chunk(0x10002)} :lla64 heading:angle32 variation:angle32 length:u32 width:u32 designator:u32 number:u32 surface:u32` as const;

export const HEADERS = layouts({
  BGL_HEADER:
    "worldSet:u16=1 :box32 nav:pointer=0 objects:pointer@58=0 library:pointer=0 menu:pointer=0 anchors:pointer=0 com:pointer=0 ndb:pointer=0 dynamic:pointer=0 misc:pointer@102=0 title:pointer=0 variation:pointer=0 exclusions:pointer=0 seeds8:pointer@26=0 seeds9:pointer=0 seeds10:pointer=0 seeds11:pointer=0 seeds12:pointer=0 seeds13:pointer=0 seeds14:pointer=0 seeds15:pointer=0 lowestChannel:u16@22=0 highestChannel:u16=0 lowestId1:hex32@86=0 lowestId2:hex32=0 highestId1:hex32=0 highestId2:hex32=0 extension:hex32@118=0 compression:hex32=0 spare:hex16=0",
  BGL_HEADER_EXTENSION:
    "guid:id product:u32=0 build:u32=0 pointers:u32=3 facilityNames:pointer=0 facilityBands:pointer=0 facilities:pointer=0",
});

export const OBJECT_HEADERS = layouts({
  NEAR_SMALL_OBJECT_HEADER: "u8=4 :point32 power?:u8=100 end:end8",
  NEAR_LARGE_OBJECT_HEADER: "u8=5 :point32 power?:u8=100 end:end16",
  NEAR_HUGE_OBJECT_HEADER: "u8=6 :point32 power?:u8=100 end:end32",
  FAR_SMALL_OBJECT_HEADER: "u8=7 :point32 power?:u8=100 end:end8",
  FAR_LARGE_OBJECT_HEADER: "u8=8 :point32 power?:u8=100 end:end16",
  FAR_HUGE_OBJECT_HEADER: "u8=9 :point32 power?:u8=100 end:end32",
  NEAR_FAR_SMALL_OBJECT_HEADER: "u8=10 :point32 power?:u8=100 end:end8",
  NEAR_FAR_LARGE_OBJECT_HEADER: "u8=11 :point32 power?:u8=100 end:end16",
  NEAR_FAR_HUGE_OBJECT_HEADER: "u8=12 :point32 power?:u8=100 end:end32",
  WINDOW_OBJECT_HEADER: "u8=13 :point32 end:end16@11 leastPower:u8@9 mostPower:u8",
  ALWAYS_LOAD_OBJECT_HEADER: "u8=14 :point32 power?:u8=255 end:end32",
});

export const NAV = layouts({
  VOR_STATION: `u8=4 ${STATION}`,
  ILS_STATION: `u8=5 ${STATION} ${GLIDE_SLOPE}`,
  ILS_STATION_WIDTH: `u8=6 ${STATION} ${GLIDE_SLOPE} beamWidth:angle16`,
  DME_POSITION: "u8=20 next:offset u16=0x1234 flags:hex16=1 :place24",
});

export const MISC = layouts({
  INNER_MARKER: `u8=4 ${MARKER}`,
  MIDDLE_MARKER: `u8=5 ${MARKER}`,
  OUTER_MARKER: `u8=6 ${MARKER}`,
  LAND_ME:
    "u8=7 length:size8 lat1:lat24 lon1:lon24 alt1:s24 lat2:lat24 lon2:lon24 alt2:s24 pattern:u16=0 name:spaced*30 u8=0 runway1:runway runway2:runway",
  TIME_ZONE: "u8=100 length:size8 :box24 minutes:s16 priority:u8 daylight:u8",
  ELEVATED_SURFACE: "u8=101 :box24@2 end:end8@1",
  FLATTEN: "u16=0xe6 end:end32 u16=5 n:u16 altitude:s32",
  MISC_POLYGON: "u16=0xe6 end:end32 kind:u16",
});

/** The start of each item in a MISC_POLYGON. */
export const POLYGON_ITEM = layout("kind:u16 corners:u16");

export const EXCLUSIONS = layouts({
  EXCLUSION: "u8=3 mask:hex16 :box32",
  EXCEPTION: "u8=4 :point32 kinds:hex8 near:u8 far:u8 nearFar:u8",
});

/** Their macros start with FACILITY_. */
export const FACILITY = layouts({
  POSITION: `${chunk(0x10001)} :lla64 spare:u32=0`,
  RUNWAY: `${FACILITY_RUNWAY} spare:u32=0`,
  RUNWAY_2002: `${FACILITY_RUNWAY} flags:hex32 patternAltitude:f32`,
  TOWER: `${chunk(0x10003)} :lla64 heading:angle32`,
  NAVAID: `${chunk(0x10004)} :lla64 angle:angle32 frequency:hex32 type:u32 class:u32 flags:hex32 spare:u32=0 ident:string*4`,
  START: `${chunk(0x10005)} :lla64 heading:angle32 flags:hex32=1 designator:u32 number:u32 spare:u32=0`,
  ICAO: `${chunk(0x10006)} code:string*4`,
  FREQUENCY: `${chunk(0x20001)} frequency:hex32 type:u32`,
  NAME: `${chunk(0x30002)} level:hex32 container:pointer name:string*4`,
  NAME_LIST: "u32=0x30001 end:end32-8 language:hex32 spare1:u32=0 spare2:u32=0 n:u32",
  CONTAINER: "u32=1 end:end32-8 kind:u32 spare:u32=0",
  EOL: chunk(0),
  CHUNK: "kind:hex32 end:end32-8",
});

export const RECORD = layouts({
  EOL: "u8=0",
  LATBAND_END: "u8=0",
  LIST_JUMP: "u8=20 target:offset",
  LATBAND_REL: "u8=21 south:lat16 north:lat16 list:offset",
  COORD_LATBAND_REL: "u8=22 row:s16 list:offset",
  SEED_ENTITY: "u8=4 column:u16 type1:seedType type2:seedClass altM256:u8@9 altM:u8@8 altFract:u8@7",
  SEED_BAND: "u8=5 west:u16 east:u16",
  BAND_ELEMENT: "type:u8 shape:hex8=0 class:seedClass=0 altM256:u8@6 altM:u8@5 altFract:u8@4",
  LIBRARY_OBJECT_PTR: "object:offset :id",
  LIBRARY_EOL: "u32=0",
  BGL_LIBRARY_OBJECT:
    ":id power:u8 header:size32 size:u32@25 scale:scale type:hex32 properties:hex32 end:rest32@21 title?:string*2@41=0",
  BGL_LIBRARY_OBJECT_98: ":id power:u8 end:end16",
  NAV_CHANNEL: "marker:u8=1 latbands:offset",
  NDB_STATION: "u8=4 frequency:hex16 extension:hex8 :place24 range:u8 ident:spaced*5 name:spaced*24",
  ATIS_STATION:
    "u8=4 frequency:hex16 :point24 range:u8 length:size16 runway1:runway runway2:runway runway3:runway runway4:runway message:string*1",
  MENU_AREA: "u8=1 length:size16 entries:offset name:string*1",
  MENU_ENTRY:
    "u8=3 length:size16 lat:fineLat lon:lon32 alt:s32 heading:angle16 com:hex16 nav1:hex16 obs1:u16 nav2:hex16 obs2:u16 name:string*1",
  FLATTEN_POINT: "lat:angle32 lon:lon32",
  MISC_RECORD: "type:hex8 end:end8",
  RIFF_CHUNK: "tag:text*4 end:end32-8",
  RIFF_FORM: "tag:text*4",
  MAGVAR_GRID: "columns:u16 rows:u16 date:hex32",
  DYNAMIC_BLOCK:
    "u8=4 :box16 end:end16-11 keepNorth:lat16 keepSouth:lat16 keepEast:lon16 keepWest:lon16 state:text*24=0",
  DYNAMIC_SPARE_BLOCK: "u8=5 :box16 end:end16-11",
});
