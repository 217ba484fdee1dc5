# From the repository's root: docker build -f deploy/Dockerfile -t paperpitch .
FROM python:3.11-slim-bookworm

COPY pyproject.toml constraints.txt README.md LICENSE /source/
COPY src /source/src
RUN pip install --no-cache-dir --constraint /source/constraints.txt '/source[cluster]' \
    && useradd --uid 10001 --home-dir /data --create-home paperpitch

# /data holds the compiled engines, and the SQLite file unless PAPERPITCH_DATABASE names another.
USER paperpitch
WORKDIR /data
VOLUME /data
ENV PAPERPITCH_HOST=0.0.0.0 PAPERPITCH_DATABASE=/data/paperpitch.db PAPERPITCH_LOG_FORMAT=json
EXPOSE 8000
HEALTHCHECK --interval=30s --start-period=30s \
    CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/readyz')"]
ENTRYPOINT ["paperpitch"]
CMD ["serve"]
