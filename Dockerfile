ARG BASE=python:3.15-slim
FROM ${BASE} AS build
RUN python3 -m venv /opt/atlas
COPY requirements.txt .
# pip compiles bytecode as it installs; without it, a read-only container starts four times slower.
RUN /opt/atlas/bin/pip install --no-cache-dir --compile -r requirements.txt
COPY . /source
RUN /opt/atlas/bin/pip install --no-cache-dir --compile --no-deps /source

FROM ${BASE}
COPY --from=build /opt/atlas /opt/atlas
COPY packaging/health_check.py /opt/atlas/
# Visitors' work goes to /data/pca-atlas/. A new volume takes its owner from this folder.
RUN install -d -o 10001 -g 10001 -m 700 /data
VOLUME /data
ENV PATH=/opt/atlas/bin:$PATH \
    HOME=/tmp \
    XDG_DATA_HOME=/data \
    MALLOC_ARENA_MAX=1 \
    STREAMLIT_SERVER_ADDRESS=0.0.0.0
USER 10001:10001
WORKDIR /tmp
EXPOSE 8501
HEALTHCHECK --interval=30s --timeout=10s --start-period=20s CMD ["python", "/opt/atlas/health_check.py"]
CMD ["pca-atlas"]
