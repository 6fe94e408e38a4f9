#!/usr/bin/env bash
# Builds @tensorflow/tfjs-node against conda-forge's libtensorflow (Linux): tools/install-tfjs.sh FOLDER
# Then `source FOLDER/env.sh` in the shell that trains.
set -euo pipefail
mkdir -p "${1:?Name a folder outside the checkout}"
cd "$1"
folder=$PWD
package=node_modules/@tensorflow/tfjs-node

if [ ! -f "$package/lib/napi-v8/tfjs_binding.node" ]; then
  [ -d env/lib ] || micromamba create -y -q -p "$folder/env" -c conda-forge 'libtensorflow=2.19.1=cpu*'
  echo '{"private": true}' > package.json
  npm install --ignore-scripts @tensorflow/tfjs-node@4.22.0
  mkdir -p "$package/deps"
  ln -sfn "$folder/env/lib" "$package/deps/lib"
  ln -sfn "$folder/env/include" "$package/deps/include"
  (cd "$package" && npm run build-addon-from-source)
fi

cat > env.sh <<SETTINGS
export SONNETEER_TFJS="$folder" LD_PRELOAD="$folder/env/lib/libstdc++.so.6"
export TF_ENABLE_ONEDNN_OPTS=1 TF_CPP_MIN_LOG_LEVEL=2
# Keeps freed tensors' memory for the next update instead of returning it to the system.
export MALLOC_TRIM_THRESHOLD_=8000000000 MALLOC_MMAP_THRESHOLD_=4000000000 MALLOC_ARENA_MAX=1
SETTINGS
