"""The peer of the Biplot and Map pages: the same charts as Streamlit's tutorials would draw them."""

import json
from pathlib import Path

import pandas as pd
import plotly.express as px
import streamlit as st
from sklearn.decomposition import PCA

DATA = Path(__file__).parent.parent / "data"
KEYS = ["PC1", "PC2", "PC3"]
OFFLINE = {"topojsonURL": 'data:application/json,{"type":"Topology","objects":{},"arcs":[]}#/'}


@st.cache_data
def fit() -> tuple[pd.DataFrame, pd.DataFrame]:
    table = pd.read_csv(DATA / "samples" / "bangladesh_districts.csv")
    numbers = table.select_dtypes("number").drop(columns="Population")
    model = PCA(len(KEYS))
    table[KEYS] = model.fit_transform((numbers - numbers.mean()) / numbers.std())
    return table, pd.DataFrame(model.components_.T, numbers.columns, KEYS)


@st.cache_data
def boundaries() -> object:
    return json.loads((DATA / "bangladesh" / "districts.geojson").read_text(encoding="utf-8"))


def biplot() -> None:
    table, axes = fit()
    across = st.selectbox("Across", KEYS)
    up = next(key for key in KEYS if key != across)
    figure = px.scatter(table, across, up, color="Division", text="District", height=560)
    for name in (axes[[across, up]] ** 2).sum(axis="columns").nlargest(6).index:
        x, y = 8 * axes.loc[name, [across, up]]
        figure.add_annotation(text=name, x=0, y=0, ax=x, ay=y, axref="x", ayref="y", arrowside="start")
    st.plotly_chart(figure)


def district_map() -> None:
    table, _ = fit()
    colour = st.selectbox("Colour by", KEYS)
    figure = px.choropleth(table, geojson=boundaries(), locations="P-code", color=colour, hover_name="District")
    figure.update_geos(fitbounds="locations", visible=False, projection_type="mercator").update_layout(height=560)
    st.plotly_chart(figure, config=OFFLINE)


st.set_page_config(layout="wide")
st.navigation([st.Page(biplot, default=True), st.Page(district_map, url_path="map")]).run()
