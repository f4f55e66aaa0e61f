import type { Area, Token } from "../engine/replies";

/** In meters, with y pointing up. */
export type Point = [number, number];
/** From the top left of the picture. */
export type Pixel = [number, number];

export interface Size {
  width: number;
  height: number;
}

/** The point in the middle of the picture, and how many pixels make a meter. */
export interface Camera {
  center: Point;
  scale: number;
}

/** Left, top, right and bottom, in pixels. */
export type Box = [number, number, number, number];

/** The edge of an area: a circle, or a triangle's corners. */
export type Outline = { middle: Pixel; reach: number } | Pixel[];

/** Where a token is drawn. One that is out of view is `pinned` in a gutter. */
export interface Spot {
  pixel: Pixel;
  pinned?: boolean;
}

/** A place in a gutter: for one fighter who is out of view, or for the nearest of `count` who have no room there. */
export interface Pin {
  pixel: Pixel;
  count: number;
  /** In radians, clockwise from the right. */
  way: number;
  meters: number;
  /** The badge of whoever that is measured from. With nobody in view, it is from the middle. */
  from?: string;
}

/** A scene as it is laid out. */
export interface Picture {
  scene: Scene;
  camera: Camera;
  size: Size;
  radius: number;
  /** What the gutters leave of the picture. */
  ground: Box;
  /** In the order of the tokens. One that is only counted in a gutter has none. */
  spots: (Spot | undefined)[];
  pins: Pin[];
}

/** Something that the GM can put elsewhere: a fighter, a blast, or a form's point. */
export interface Movable {
  at: Point;
  /** Of the area that goes with it. */
  radius?: number;
  /** What it would mean to put it this many meters away. */
  words?: (meters: number) => string;
  put: (to: Point) => void;
}

/** All that one map shows, and what can be done on it. */
export interface Scene {
  /** A `strip` is only a picture, an `inset` is part of a dialog, and a `board` can be panned and zoomed. A `replay` is a larger picture. */
  kind: "strip" | "inset" | "board" | "replay";
  label: string;
  summary: string;
  tokens: Token[];
  areas: Area[];
  /** What has to be in view, if that is more particular than the fight as a whole. */
  subject?: Point[];
  selected?: string | null;
  /** Whether to show how far the selected fighter can move. */
  rings?: boolean;
  marked?: string[];
  arrow?: [Point, Point];
  /** Where the selected fighter has come from. */
  trail?: Point;
  /** Where a blast was aimed. */
  mark?: Point;
  /** The point that a tap on the ground moves. */
  pointer?: Movable & { draggable?: boolean };
  /** What a tap on this token does, if anything. */
  press?: (token: Token) => (() => void) | undefined;
  /** What a screen reader calls a token that can be pressed. */
  describe?: (token: Token) => string;
  movable?: (token: Token) => Movable;
}

/** A move that is being lined up, by a finger that is still down or else by a tap or the arrow keys. */
export interface Aim {
  movable: Movable;
  token?: Token;
  to: Point;
  awaitsConfirming?: boolean;
}
