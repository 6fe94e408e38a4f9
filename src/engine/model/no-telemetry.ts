// onnxruntime-node otherwise keeps a device id and reports its use to its maker. It reads the real environment,
// which only the main thread can change, so whatever starts workers imports this too.
process.env.ORT_DISABLE_TELEMETRY ??= "1";
