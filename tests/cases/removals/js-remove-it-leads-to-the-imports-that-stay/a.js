import React from "react";
import axios from "axios";
import moment from "moment";

export const A = () => axios.get(React.version);
