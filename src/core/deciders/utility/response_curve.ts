import { FULL_TURN } from "../../base/math/angles";
import { sampleCurve } from "../../base/math/curve";
import { clamp } from "../../base/math/scalar";
import { inWords, shortNumber } from "../../declaration/label";
import { choice, curve, float, inGroup, type ParamValues } from "../../declaration/params";

/** `exponent` is the shape's own unless the designer gives one. */
type Shape = (x: number, exponent?: number) => number;

const SNAP = 0.01;

const linear: Shape = (x, exponent = 1) => x ** exponent;
const lowerRight: Shape = (x, exponent = 4) => Math.abs(x) ** exponent;
const upperLeft: Shape = (x, exponent = 4) => 1 - Math.abs(1 - x) ** exponent;
const logit: Shape = (x, exponent = 5) =>
  Math.log(clamp(x, 0, 1) / clamp(1 - x, 0, 1)) / exponent + 0.5;
const bell: Shape = (x, exponent = 30) => Math.exp(-exponent * (x - 0.5) ** 2);
const sine: Shape = (x, exponent = 1) => Math.sin(FULL_TURN * exponent * x) / 2 + 0.5;
const logistic: Shape = (x, exponent = 10) => {
  const y = 1 / (1 + Math.exp(-exponent * (x - 0.5)));
  return y < SNAP ? 0 : y > 1 - SNAP ? 1 : y;
};

function inverse(shape: Shape): Shape {
  return (x, exponent) => 1 - shape(x, exponent);
}

const SHAPES = {
  "Basic Linear": linear,
  "Inverse Linear": inverse(linear),
  "Basic Quadric Lower Right": lowerRight,
  "Basic Quadric Upper Right": inverse(lowerRight),
  "Basic Quadric Upper Left": upperLeft,
  "Basic Quadric Lower Left": inverse(upperLeft),
  "Basic Logistic": logistic,
  "Inverse Logistic": inverse(logistic),
  "Basic Logit": logit,
  "Inverse Logit": inverse(logit),
  "Basic Bell Curve": bell,
  "Inverse Bell Curve": inverse(bell),
  "Basic Sine": sine,
  "Inverse Sine": inverse(sine),
};

type Preset = keyof typeof SHAPES | "Constant";

const specs = {
  preset: choice([...Object.keys(SHAPES), "Constant"] as unknown as [Preset, ...Preset[]], {
    help: "Its shape.",
  }),
  value: float(0.5, { min: 0, max: 1, help: "What the Constant preset gives." }),
  curve: curve({ help: "A Curve from 0 to 1 to use in place of the preset." }),
  ...inGroup("Adjust", {
    slope: float(1, { help: "Multiplies the result." }),
    exponent: float(0, {
      min: 0,
      help: "How sharply it bends; for a sine, its waves. At 0, the preset's own.",
    }),
    xShift: float(0, { min: -1, max: 1, help: "Moves it to the right." }),
    yShift: float(0, { min: -1, max: 1, help: "Moves it up." }),
  }),
};

/** The declaration of the ResponseCurve resource. */
export class ResponseCurve {
  static readonly specs = specs;
  static readonly help = "Turns a value from 0 to 1 into a score from 0 to 1.";
  declare readonly params: ParamValues<typeof specs>;

  static describe({ curve, preset, value }: ResponseCurve["params"]): string {
    const shape = preset === "Constant" ? `Constant ${shortNumber(value)}` : inWords(preset);
    return curve.length > 0 ? "Drawn curve" : shape;
  }
}

/** From 0 to 1. NaN gives 0. */
export function respond(params: ResponseCurve["params"], input: number): number {
  if (Number.isNaN(input)) return 0;
  const x = clamp(input, 0, 1) - params.xShift;
  const y =
    params.curve.length > 0
      ? sampleCurve(params.curve, x)
      : params.preset === "Constant"
        ? params.value
        : SHAPES[params.preset](x, params.exponent || undefined);
  return clamp(params.slope * y + params.yShift, 0, 1) || 0;
}
