# -*- coding: utf-8 -*-
import os

HOME = os.getcwd()
