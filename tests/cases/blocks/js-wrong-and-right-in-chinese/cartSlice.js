import { createSlice, createAsyncThunk } from '@reduxjs/toolkit';
import api from './api';

export const fetchCart = createAsyncThunk('cart/fetch', async () => {
  const res = await api.get('/cart');
  return res.data;
});

export const checkout = createAsyncThunk('cart/checkout', async (body) => {
  const res = await api.post('/checkout', body);
  return res.data;
});

const initialState = {
  items: [],
  loading: false,
  error: null,
};

const cartSlice = createSlice({
  name: 'cart',
  initialState,
  reducers: {
    addItem(state, action) {
      state.items.push(action.payload);
    },
    increment(state, action) {
      const item = state.items.find((i) => i.id === action.payload);
      if (item) {
        item.qty += 1;
      }
    },
    decrement(state, action) {
      const item = state.items.find((i) => i.id === action.payload);
      if (item) {
        item.qty -= 1;
      }
    },
    clear(state) {
      state.items = [];
    },
  },
  extraReducers: (builder) => {
    builder
      // カート取得
      .addCase(fetchCart.pending, (state) => {
        state.loading = true;
      })
      .addCase(fetchCart.fulfilled, (state, action) => {
        state.loading = false;
        state.items = action.payload;
      })
      .addCase(fetchCart.rejected, (state, action) => {
        state.loading = false;
        state.error = action.error.message;
      })
      // 購入
      .addCase(checkout.pending, (state) => {
        state.loading = true;
      })
      .addCase(checkout.fulfilled, (state) => {
        state.loading = false;
        state.items = [];
      })
      .addCase(checkout.rejected, (state, action) => {
        state.loading = false;
        state.error = action.error.message;
      });
  },
});

export const { addItem, increment, decrement, clear } = cartSlice.actions;

export const selectItems = (state) => state.cart.items;
export const selectLoading = (state) => state.cart.loading;
export const selectError = (state) => state.cart.error;
export const selectTotal = (state) =>
  state.cart.items.reduce((s, i) => s + i.price, 0);

export default cartSlice.reducer;
