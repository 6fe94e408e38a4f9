import * as tf from "@tensorflow/tfjs";

tf.enableProdMode();
await tf.setBackend("cpu");

export { tf };

export const STANZA = `The kettle sings, and Molly shuts the door;
A little rain is falling on the hill.
The cat has found a sunbeam on the floor
And all the summer afternoon is still.`;
