FROM python:3.15-slim

RUN --mount=target=/source pip install --no-cache-dir --constraint /source/constraints.txt "/source[postgres]"
RUN useradd --uid 10001 --create-home tastebud && install -d -o tastebud -g tastebud -m 700 /data

USER 10001
WORKDIR /data
ENV TASTEBUD_HOME=/data TASTEBUD_WEBHOOK_HOST=0.0.0.0
VOLUME /data
EXPOSE 8080

HEALTHCHECK --interval=60s --timeout=20s --start-period=2m CMD ["tastebud", "health"]
ENTRYPOINT ["tastebud"]
CMD ["serve"]
