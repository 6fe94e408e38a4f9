FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
# The native libraries are inside their packages, so no install script is needed.
RUN npm ci --ignore-scripts
COPY tsconfig.json ./
COPY src src
COPY commands commands
RUN npm run build \
    && chmod +x dist/src/cli/main.js \
    && npm prune --omit=dev --ignore-scripts \
    && rm -rf node_modules/onnxruntime-node/bin/*/darwin node_modules/onnxruntime-node/bin/*/win32
COPY config config
COPY models models
# COPY keeps the checkout's permissions, which may shut out other users.
RUN chmod -R a+rX package.json config models

FROM node:22-bookworm-slim
COPY --from=build /app /app
RUN ln -s /app/dist/src/cli/main.js /usr/local/bin/sonneteer && install -d -o node -g node -m 700 /data
ENV SONNETEER_DATA=/data SONNETEER_METRICS_PORT=9464
USER node
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s \
    CMD ["node", "-e", "fetch('http://127.0.0.1:' + process.env.SONNETEER_METRICS_PORT + '/health').then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["sonneteer"]
CMD ["start"]
