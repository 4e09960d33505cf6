# Any base with Python 3.11 or later and its venv module will do.
ARG BASE=python:3.12-slim

FROM ${BASE} AS build
COPY . /source
RUN python3 -m venv /opt/footpad \
 && /opt/footpad/bin/pip install --no-cache-dir -c /source/constraints.txt /source

FROM ${BASE}
COPY --from=build /opt/footpad /opt/footpad
RUN useradd --system --uid 10001 footpad && install -d -o footpad /data
USER 10001
WORKDIR /data
VOLUME /data
ENV PATH=/opt/footpad/bin:$PATH FOOTPAD_DB=/data/footpad.db
ENTRYPOINT ["footpad"]
CMD ["run"]
