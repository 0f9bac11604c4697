ARG BASE=python:3.11-slim
FROM ${BASE} AS build
RUN python3 -m venv /opt/atlas
COPY requirements.txt .
# pip compiles bytecode as it installs; without it, a read-only container starts four times slower.
RUN /opt/atlas/bin/pip install --no-cache-dir --compile -r requirements.txt
COPY . /source
RUN /opt/atlas/bin/pip install --no-cache-dir --compile --no-deps /source

FROM ${BASE}
COPY --from=build /opt/atlas /opt/atlas
ENV PATH=/opt/atlas/bin:$PATH \
    HOME=/tmp \
    STREAMLIT_SERVER_ADDRESS=0.0.0.0
USER 10001:10001
WORKDIR /tmp
EXPOSE 8501
# This check runs the app's script; /_stcore/health answers even when the app cannot be imported.
HEALTHCHECK --interval=30s --timeout=10s --start-period=20s CMD ["python", "-c", \
  "import os, urllib.request as web; base = os.environ.get('STREAMLIT_SERVER_BASE_URL_PATH', '').strip('/'); web.urlopen(f'http://127.0.0.1:8501/{base and base + chr(47)}_stcore/script-health-check', timeout=8)"]
CMD ["pca-atlas"]
